#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "batch/file.hpp"
#include "batch/run.hpp"
#include "cli/interrupt.hpp"
#include "cli/registry.hpp"
#include "cli/solve.hpp"
#include "cli/threads.hpp"

namespace brood::cli {
namespace {

constexpr int wrong_call = 2;

std::string overview() {
  Text text;
  const auto row = [&](std::string_view name, std::string_view summary) {
    text << "  " << name << std::string(12 - name.size(), ' ') << summary.substr(0, summary.find('\n'))
         << '\n';
  };
  text << "Usage: brood FAMILY [FILE...] [OPTION...]\n\n"
          "Solves files of combinatorial problems exactly, on every core.\n\nFamilies:\n";
  for (const FamilyEntry& family : families()) row(family.name, family.summary);
  text << "\nOther verbs:\n";
  for (const Verb& verb : verbs()) row(verb.name, verb.summary);
  text << "\nExamples:\n"
          "  brood swarm planets.txt\n"
          "  brood robots blueprints.txt --minutes 32 --format csv -o geodes.csv\n"
          "  brood generate robots --records 1000000 | brood robots --part 1\n\n"
          "'brood FAMILY --help' lists the options, and 'brood --version' prints the version.\n"
          "Exit status: 0 all decided, 1 a bad record, 2 a wrong call or file, 3 a limit stopped a record.\n";
  return std::string(text.view());
}

int dispatch(Arguments arguments) {
  if (arguments.empty()) {
    batch::tell_user(overview());
    return wrong_call;
  }
  const std::string& first = arguments[0];
  if (first == "help" && arguments.size() > 1)
    return dispatch(std::vector<std::string>{arguments[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
    batch::File::standard_output().write(first == "--version" ? "brood " BROOD_VERSION "\n" : overview());
    return 0;
  }
  if (const FamilyEntry* family = find_family(first)) return run_solve(*family, arguments.subspan(1));
  for (const Verb& verb : verbs()) {
    if (verb.name == first) return verb.run(arguments.subspan(1));
  }
  throw FatalError("no such family or verb: ", excerpt(first), "; see 'brood --help'");
}

}  // namespace
}  // namespace brood::cli

int main(int argc, char** argv) {
  using namespace brood;
  cli::restore_affinity();
  // A reader that has gone ends the run quietly, even under a parent that ignores the signal.
  std::signal(SIGPIPE, SIG_DFL);
  // A file past `ulimit -f` is reported like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = cli::dispatch(std::vector<std::string>(argv + 1, argv + argc));
    if (status == batch::interrupted_status) cli::end_by_interrupt();
    return status;
  } catch (const std::bad_alloc&) {
    batch::tell_user("brood: out of memory\n");
  } catch (const std::exception& error) {
    batch::tell_user(concat("brood: ", error.what(), '\n'));
  }
  return cli::wrong_call;
}
