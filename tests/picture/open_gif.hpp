#pragma once

#include <gif_lib.h>

#include <fstream>

namespace ved::test {

/// giflib cannot open every name on Windows, so it reads from our stream.
inline GifFileType* open_gif(std::ifstream& file) {
  const auto read = [](GifFileType* gif, GifByteType* bytes, int size) {
    auto& stream = *static_cast<std::ifstream*>(gif->UserData);
    return static_cast<int>(stream.read(reinterpret_cast<char*>(bytes), size).gcount());
  };
  return DGifOpen(&file, read, nullptr);
}

}  // namespace ved::test
