#include "engine/families/minizinc/compiler.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/families/minizinc/temporary_folder.hpp"

namespace brood::minizinc {
namespace {

constexpr std::string_view solution_rule = "----------\n";

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> compiler_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  // The compiler makes very many small objects; a heap that grows in large steps saves it a tenth of its
  // time.
  if (std::getenv("GLIBC_TUNABLES") == nullptr)
    variables.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.top_pad=16777216:glibc.malloc.tcache_count=1000:glibc.malloc.hugetlb=1");
  return variables;
}

}  // namespace

std::string find_compiler() {
  const char* variable = std::getenv("PATH");
  for (std::string_view folders = variable == nullptr ? "/usr/bin" : variable; !folders.empty();) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    folders.remove_prefix(std::min(folders.size(), folder.size() + 1));
    const std::filesystem::path path = std::filesystem::path(folder) / "minizinc";
    if (access(path.c_str(), X_OK) == 0 && !std::filesystem::is_directory(path)) return path;
  }
  throw FatalError("the MiniZinc compiler, 'minizinc', is not on PATH; on Debian: apt-get install minizinc");
}

std::pair<int, int> version_of(const std::string& compiler) try {
  const std::string text = Compiler({compiler, "--version"}, {}).answer();
  // "MiniZinc to FlatZinc converter, version 2.9.2"
  std::istringstream words(text.substr(std::min(text.find("version "), text.size())));
  std::pair<int, int> version;
  std::string word;
  char dot = 0;
  words >> word >> version.first >> dot >> version.second;
  return version;
} catch (const CompilerError&) {
  return {};
}

Compiler::Compiler(std::vector<std::string> command, const SearchLimits& limits)
    : deadline_(limits.deadline), reservation_(limits.memory) {
  std::vector<std::string> environment = compiler_environment();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::array<int, 3> theirs{-1, -1, -1};
  int fault = 0;
  for (const Channel channel : {out, err, relay}) {
    std::array<int, 2> ends{-1, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fault = errno;
    descriptors_[channel] = ends[0];
    theirs[channel] = ends[1];
    posix_spawn_file_actions_adddup2(&actions, ends[1],
                                     channel == relay ? relay_descriptor
                                     : channel == out ? STDOUT_FILENO
                                                      : STDERR_FILENO);
  }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Ctrl-C reaches the compiler too. If this process catches it, the compiler must live to print the best
  // solution.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (struct sigaction action = {};
      sigaction(SIGINT, nullptr, &action) == 0 && action.sa_handler != SIG_DFL) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  }
  if (fault == 0)
    fault = posix_spawn(&process_, command[0].c_str(), &actions, &attributes, pointers_to(command).data(),
                        pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (const int descriptor : theirs) close(descriptor);
  if (fault == 0) return;
  for (const int descriptor : descriptors_) close(descriptor);
  throw FatalError("cannot start ", command[0], ": ", std::strerror(fault));
}

Compiler::~Compiler() {
  if (process_ >= 0) {
    // A compiler that has started its relay is given a moment to collect it, and to remove its files.
    shutdown(descriptors_[relay], SHUT_WR);
    for (int left = received_[relay].empty() ? 0 : 6; left > 0 && listen(); --left) {
    }
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  for (const int descriptor : descriptors_) {
    if (descriptor >= 0) close(descriptor);
  }
}

// Waits a few milliseconds for more to read. False once the process has closed its output.
bool Compiler::listen() {
  constexpr int milliseconds = 5;
  std::array<pollfd, 3> waits{};
  for (const Channel channel : {out, err, relay}) waits[channel] = {descriptors_[channel], POLLIN, 0};
  if (descriptors_[out] < 0 && descriptors_[err] < 0) return false;
  poll(waits.data(), waits.size(), milliseconds);
  std::array<char, 1 << 14> buffer;
  for (const Channel channel : {out, err, relay}) {
    if (waits[channel].revents == 0) continue;
    const ssize_t size = read(descriptors_[channel], buffer.data(), buffer.size());
    if (size > 0) received_[channel].append(buffer.data(), size);
    if (size == 0 || (size < 0 && errno != EINTR)) close(std::exchange(descriptors_[channel], -1));
    // A model may trace without end; an error comes last.
    constexpr std::size_t most_kept = 1 << 20;
    if (channel == err && received_[err].size() > 2 * most_kept) received_[err].erase(0, most_kept);
  }
  return true;
}

void Compiler::count_memory() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::size_t shared = 0;
  std::ifstream(concat("/proc/", process_, "/statm")) >> mapped >> resident >> shared;
  if (!reservation_.resize((resident - shared) * sysconf(_SC_PAGESIZE) + received_[out].capacity()))
    throw Stopped();
}

// Returns the status, as waitpid gives it.
int Compiler::wait_for_end() {
  int status = 0;
  waitpid(std::exchange(process_, -1), &status, 0);
  if (WIFSIGNALED(status))
    received_[err] += concat("\nError: minizinc was ended by signal ", WTERMSIG(status));
  return status;
}

void Compiler::complain() {
  wait_for_end();
  throw CompilerError{received_[err]};
}

std::string Compiler::answer() {
  while (listen()) {
  }
  if (wait_for_end() != 0) throw CompilerError{received_[err]};
  return received_[out];
}

std::optional<std::string> Compiler::flatzinc() {
  while (!received_[relay].ends_with('\n')) {
    if (deadline_.passed()) throw Stopped();
    count_memory();
    if (listen()) continue;
    if (received_[out].ends_with("=====UNSATISFIABLE=====\n")) return std::nullopt;
    complain();
  }
  const std::string path = received_[relay].substr(0, received_[relay].size() - 1);
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  // The compiler cannot remove it if it is killed.
  unlink(path.c_str());
  if (!file) throw FatalError("cannot read ", path, ", which minizinc wrote");
  const std::size_t size = file.tellg();
  if (!reservation_.resize(reservation_.bytes() + size)) throw Stopped();
  std::string text(size, '\0');
  file.seekg(0).read(text.data(), static_cast<std::streamsize>(size));
  return text;
}

std::string Compiler::present(std::string_view solution) {
  const std::string answer = concat(solution, solution_rule);
  for (std::string_view rest = answer; !rest.empty();) {
    const ssize_t sent = send(descriptors_[relay], rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) break;
    rest.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  shutdown(descriptors_[relay], SHUT_WR);
  std::string& printed = received_[out];
  // Late already, it does not wait for the compiler to free a large model.
  while (!(printed.ends_with(solution_rule) && deadline_.passed()) && listen()) {
  }
  if (!printed.ends_with(solution_rule)) complain();
  return printed.substr(0, printed.size() - solution_rule.size());
}

}  // namespace brood::minizinc
