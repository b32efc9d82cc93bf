#include "ved/base/unicode.hpp"

#include <gtest/gtest.h>

namespace ved {

TEST(Unicode, CodePointsTakeOneToFourBytes) {
  std::string text;
  for (const char32_t code : {0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff})
    append_utf8(text, code);
  EXPECT_EQ(text, "\x7f\u0080\u07ff\u0800\uffff\U00010000\U0010ffff");
  EXPECT_EQ(as_utf8(text), text);
}

TEST(Unicode, BytesThatAreNotUtf8AreLatin1) {
  EXPECT_EQ(as_utf8("T\xfcr ü"), "Tür ü");
  EXPECT_EQ(as_utf8("\xe2\x82"), "\u00e2\u0082") << "cut short";
  EXPECT_EQ(as_utf8("\xc0\xaf"), "\u00c0\u00af") << "longer than needed";
  EXPECT_EQ(as_utf8("\xed\xa0\x80"), "\u00ed\u00a0\u0080") << "a surrogate";
  EXPECT_EQ(as_utf8("\xf4\x90\x80\x80"), "\u00f4\u0090\u0080\u0080") << "past the last code point";
}

TEST(Unicode, JsonStringsEscapeQuotesAndControlCharacters) {
  EXPECT_EQ(json_string("a\"\\\n\x1b\xfc"), R"("a\"\\\n\u001Bü")");
}

}  // namespace ved
