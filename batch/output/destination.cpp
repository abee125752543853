#include "batch/output/destination.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "batch/stored/checkpoint.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {

File open_destination(const std::optional<std::string>& name, const std::vector<std::string>& inputs,
                      bool readable) {
  File file = name ? File::open_to_write(*name, readable) : File::standard_output();
  const struct stat own = file.status();
  if (!S_ISREG(own.st_mode)) return file;
  for (const std::string& input : inputs) {
    struct stat other = {};
    const int result = input == "-" ? fstat(STDIN_FILENO, &other) : stat(input.c_str(), &other);
    if (result == 0 && other.st_dev == own.st_dev && other.st_ino == own.st_ino) {
      throw FatalError("cannot write ", file.name(), ": it is the input ", input);
    }
  }
  // Some cluster file systems offer no locks; that is no reason to refuse a run.
  if (name && flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw FatalError("cannot write ", *name, ": another process is writing it");
  }
  return file;
}

// A symbolic link stays, and what it points to is replaced.
Replacement::Replacement(const std::string& name, std::string_view suffix,
                         const std::vector<std::string>& inputs)
    : target_(std::filesystem::weakly_canonical(std::filesystem::absolute(name))),
      draft_(open_destination(concat(target_.native(), suffix), inputs)) {
  // Between opening and locking, another process may have put this very draft in place.
  if (struct stat now = {}; stat(draft_.name().c_str(), &now) != 0 || now.st_ino != draft_.status().st_ino)
    throw FatalError("cannot write ", name, ": another process is writing it");
  draft_.truncate(0);
}

Replacement::~Replacement() {
  if (!committed_) unlink(draft_.name().c_str());
}

void Replacement::commit() {
  if (struct stat old = {}; stat(target_.c_str(), &old) == 0) fchmod(draft_.descriptor(), old.st_mode & 0777);
  draft_.sync();
  if (std::rename(draft_.name().c_str(), target_.c_str()) != 0)
    throw FatalError("cannot write ", target_.native(), ": ", std::generic_category().message(errno));
  committed_ = true;
  draft_.close();
  // The new name must reach the disk too. Some file systems cannot sync a folder, and have no need to.
  const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  fsync(folder);
  close(folder);
}

void start_afresh(const File& file) {
  if (!file.is_regular()) return;
  Checkpoint::remove(Checkpoint::path_for(file.name()));
  file.truncate(0);
}

}  // namespace brood::batch
