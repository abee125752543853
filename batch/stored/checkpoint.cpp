#include "batch/stored/checkpoint.hpp"

#include <unistd.h>

#include "batch/output/destination.hpp"
#include "batch/stored/mapping.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

constexpr StoredFormat checkpoint_format = {"checkpoint", 1};

constexpr std::string_view draft_suffix = ".new";

std::string_view take_bytes(std::string_view& bytes, const Json& size) {
  const auto count = static_cast<std::size_t>(size.integer());
  if (count > bytes.size()) throw WrongResult("it ends early");
  return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

Checkpoint parse_checkpoint(std::string_view bytes) {
  const Json json = Json::parse(take_line(bytes));
  Checkpoint checkpoint = {Identity::read(json), {}, {}};
  checkpoint.position.records = json["records"].integer();
  checkpoint.position.bytes = json["bytes"].integer();
  checkpoint.position.hash = json["hash"].text();
  checkpoint.position.tally = Tally::read(json["tally"]);
  while (!bytes.empty()) {
    const Json held = Json::parse(take_line(bytes));
    auto output = std::make_shared<Output>();
    output->begin = held["begin"].integer();
    output->end = held["end"].integer();
    output->tally = Tally::read(held["tally"]);
    output->results << take_bytes(bytes, held["results"]);
    output->messages << take_bytes(bytes, held["messages"]);
    checkpoint.finished.push_back(std::move(output));
  }
  return checkpoint;
}

}  // namespace

std::optional<Checkpoint> Checkpoint::load(const std::string& path) {
  if (access(path.c_str(), F_OK) != 0) return std::nullopt;
  const Mapping mapping(File::open_to_read(path));
  constexpr std::string_view damaged = "is damaged; delete it to start afresh";
  try {
    return parse_checkpoint(checkpoint_format.open(mapping.bytes(), path, damaged));
  } catch (const WrongResult&) {
    throw FatalError(path, ' ', damaged);
  }
}

void Checkpoint::save(const std::string& path) const {
  Replacement replacement(path, draft_suffix);
  const File& draft = replacement.file();
  Hasher seal;
  Text text;
  const auto send = [&] {
    seal.add(text.view());
    draft.write(text.view());
    text.clear();
  };
  text << checkpoint_format.first_line() << '{';
  identity.write(text);
  text << R"(,"records":)" << position.records << R"(,"bytes":)" << position.bytes << R"(,"hash":")"
       << position.hash << R"(","tally":)";
  position.tally.write(text);
  text << "}\n";
  for (const auto& output : finished) {
    if (output->begin < position.records) continue;
    text << R"({"begin":)" << output->begin << R"(,"end":)" << output->end << R"(,"results":)"
         << output->results.size() << R"(,"messages":)" << output->messages.size() << R"(,"tally":)";
    output->tally.write(text);
    text << "}\n" << output->results.view() << output->messages.view();
    if (text.size() > 256 << 10) send();
  }
  send();
  draft.write(seal.digest() + '\n');
  replacement.commit();
}

void Checkpoint::remove(const std::string& path) {
  unlink(path.c_str());
  unlink(concat(path, draft_suffix).c_str());
}

}  // namespace brood::batch
