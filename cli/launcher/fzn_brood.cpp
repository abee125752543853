// fzn-brood: `brood fzn` under a name of its own, as MiniZinc Python and the IDE take a solver to be one
// program with no arguments. A symbolic link would not do, as MiniZinc resolves it.
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// It uses the C library alone, so that no other is loaded.
int main(int argc, char** argv) {
  std::array<char, PATH_MAX> path = {};
  auto** words = static_cast<const char**>(std::calloc(argc + 2, sizeof(char*)));
  if (words != nullptr && readlink("/proc/self/exe", path.data(), path.size() - sizeof "brood") > 0) {
    std::memcpy(std::strrchr(path.data(), '/') + 1, "brood", sizeof "brood");
    words[0] = path.data();
    words[1] = "fzn";
    for (int word = 1; word < argc; ++word) words[word + 1] = argv[word];
    execv(path.data(), const_cast<char**>(words));
  }
  std::perror("fzn-brood: cannot run the program brood beside it");
  std::free(static_cast<void*>(words));
  return 2;
}
