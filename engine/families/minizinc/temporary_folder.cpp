#include "engine/families/minizinc/temporary_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <utility>

#include "engine/core/errors.hpp"

namespace brood::minizinc {
namespace {

const std::initializer_list<std::pair<std::string_view, std::string_view>> library_files = {
#include "minizinc_library.inc"
};

// The solver that the compiler starts only names the FlatZinc file to this process, and passes back the
// answer. Its script is fixed, and sees no name but that of the compiler's own temporary file.
constexpr std::string_view relay_configuration = R"({
  "id": "org.brood.relay", "name": "brood", "version": "1", "mznlib": "library",
  "executable": ["/bin/sh", "-c", "echo \"$0\" >&3 && exec cat <&3"]
})";
static_assert(relay_descriptor == 3);

void write_file(const std::filesystem::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw FatalError("cannot write ", path.native(), ": ", std::strerror(errno));
}

constexpr std::string_view folder_prefix = "brood-minizinc-";

// The descriptor that holds the lock, or -1.
int lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

// A run that is killed leaves its folder, with no lock on it. One that has a configuration was locked once.
void remove_abandoned(const std::filesystem::path& parent) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    struct stat status = {};
    if (!entry.path().filename().native().starts_with(folder_prefix) ||
        stat((entry.path() / "relay.msc").c_str(), &status) != 0 || status.st_uid != geteuid()) {
      continue;
    }
    const int lock = lock_folder(entry.path());
    if (lock < 0) continue;
    std::filesystem::remove_all(entry.path(), ignored);
    close(lock);
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string pattern =
      std::filesystem::absolute(std::filesystem::temp_directory_path()) / concat(folder_prefix, "XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr)
    throw FatalError("cannot make ", pattern, ": ", std::strerror(errno));
  root_ = pattern;
  lock_ = lock_folder(root_);
  remove_abandoned(root_.parent_path());
  std::filesystem::create_directory(root_ / "library");
  for (const auto& [name, text] : library_files) write_file(root_ / "library" / name, text);
  write_file(configuration(), relay_configuration);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
  close(lock_);
}

TemporaryFolder::File::File(const TemporaryFolder& folder, std::string_view extension, std::string_view text)
    : path_(folder.root_ / concat("data", folder.files_++, extension)) {
  write_file(path_, text);
}

TemporaryFolder::File::~File() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace brood::minizinc
