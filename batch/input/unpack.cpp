#include "batch/input/unpack.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <bit>
#include <new>

#include "batch/input/stream.hpp"
#include "engine/core/errors.hpp"

namespace brood::batch {
namespace {

constexpr std::string_view gzip_magic = "\x1f\x8b", zstd_magic = "\x28\xb5\x2f\xfd";

bool is_gzip(std::string_view start) { return start.starts_with(gzip_magic); }

// A frame, or one of the skippable frames that pzstd writes first (RFC 8878, 3.1).
bool is_zstd(std::string_view start) {
  return start.starts_with(zstd_magic) ||
         (start.size() >= magic_size && (start[0] & 0xf0) == 0x50 && start.substr(1, 3) == "\x2a\x4d\x18");
}

class Gzip final : public Unpacker {
 public:
  explicit Gzip(std::string name) : name_(std::move(name)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

  bool may_start_member(std::string_view start) const override {
    return is_gzip(start) || gzip_magic.starts_with(start);
  }

  std::size_t unpack(std::string_view& packed, char* to, std::size_t size) override {
    if (at_end_) inflateReset(&stream_);
    stream_.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream_.avail_in = packed.size();
    stream_.next_out = reinterpret_cast<Bytef*>(to);
    stream_.avail_out = size;
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
      throw FatalError("cannot unpack ", name_, ": ", stream_.msg != nullptr ? stream_.msg : zError(result));
    }
    at_end_ = result == Z_STREAM_END;
    packed.remove_prefix(packed.size() - stream_.avail_in);
    return size - stream_.avail_out;
  }

 private:
  std::string name_;
  z_stream stream_ = {};
};

class Zstd final : public Unpacker {
 public:
  Zstd(std::string name, std::uint64_t most_window) : name_(std::move(name)), stream_(ZSTD_createDStream()) {
    if (stream_ == nullptr) throw std::bad_alloc();
    const ZSTD_bounds bounds = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax);
    const int window_log = static_cast<int>(std::bit_width(most_window)) - 1;
    ZSTD_DCtx_setParameter(stream_, ZSTD_d_windowLogMax,
                           std::clamp(window_log, bounds.lowerBound, bounds.upperBound));
  }
  ~Zstd() override { ZSTD_freeDStream(stream_); }

  bool may_start_member(std::string_view start) const override {
    return is_zstd(start) || zstd_magic.starts_with(start);
  }

  std::size_t unpack(std::string_view& packed, char* to, std::size_t size) override {
    ZSTD_inBuffer in = {packed.data(), packed.size(), 0};
    ZSTD_outBuffer out = {to, size, 0};
    const std::size_t result = ZSTD_decompressStream(stream_, &out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge) {
      throw FatalError("cannot unpack ", name_, ": its window is more than a quarter of the memory limit");
    }
    if (ZSTD_isError(result) != 0) throw FatalError("cannot unpack ", name_, ": ", ZSTD_getErrorName(result));
    at_end_ = result == 0;
    packed.remove_prefix(in.pos);
    return out.pos;
  }

 private:
  std::string name_;
  ZSTD_DStream* stream_;
};

}  // namespace

bool is_archive(std::string_view start) { return is_gzip(start) || is_zstd(start); }

std::unique_ptr<Unpacker> Unpacker::for_file(std::string_view start, const std::string& name,
                                             std::uint64_t most_window) {
  if (is_gzip(start)) return std::make_unique<Gzip>(name);
  if (is_zstd(start)) return std::make_unique<Zstd>(name, most_window);
  return nullptr;
}

}  // namespace brood::batch
