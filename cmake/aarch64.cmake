# Cross-builds with Debian's g++-aarch64-linux-gnu, and runs the tests under qemu-user; see docs/install.md.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)  # Notes on linking with code from before GCC 10.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
