#include "engine/families/common/picture.hpp"

#include <algorithm>

namespace brood {

void PictureOption::declare(OptionTable& options) {
  options.choice("--picture", "draw each board: in colour for a terminal, or as SVG, one document a line",
                 kind_, {"none", "terminal", "svg"});
}

void PictureOption::prepare(const Call& call) const {
  if (kind_ != Kind::none && call.format != Format::text) throw FatalError("--picture needs --format text");
}

std::string caption_of(const search::Tally& tally, const Quota& quota) {
  const std::string_view status = tally.status == Status::solved ? "" : name_of(tally.status);
  if (!quota.shows_count()) return std::string(status);
  if (!status.empty()) return concat(tally.count, ' ', status);
  return concat(tally.count, tally.count == 1 ? " solution" : " solutions");
}

Svg::Svg(Text& out, int width, int height, std::string_view background, std::string_view caption)
    : out_(out) {
  constexpr int caption_height = 28;
  constexpr int letter_width = 10;
  const int full_width = std::max(width, letter_width * static_cast<int>(caption.size()));
  const int full_height = height + (caption.empty() ? 0 : caption_height);
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << full_width << R"(" height=")" << full_height
      << R"(" viewBox="0 0 )" << full_width << ' ' << full_height
      << R"(" font-family="sans-serif" text-anchor="middle"><rect width="100%" height="100%" fill=")"
      << background << R"("/>)";
  if (!caption.empty()) label(full_width / 2, height + caption_height / 2 - 2, 16, "#888", caption);
}

void Svg::label(int x, int y, int size, std::string_view colour, std::string_view text) {
  // The baseline is placed by hand, as not every viewer knows dominant-baseline.
  out_ << R"(<text x=")" << x << R"(" y=")" << y + size * 36 / 100 << R"(" font-size=")" << size
       << R"(" fill=")" << colour << R"(">)";
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = printable_length(text);
    if (length == 0) {
      out_ << "\ufffd";
      length = std::max<std::size_t>(control_length(text), 1);
    } else if (text[0] == '<' || text[0] == '>' || text[0] == '&') {
      out_ << "&#" << int{text[0]} << ';';
    } else {
      out_ << text.substr(0, length);
    }
  }
  out_ << "</text>";
}

}  // namespace brood
