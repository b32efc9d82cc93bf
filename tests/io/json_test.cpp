#include "io/formats/gltf/json_value.hpp"
#include "io_support.hpp"

namespace ved::test {
namespace {

TEST(Json, EscapesBecomeUtf8) {
  EXPECT_EQ(io::JsonValue::parse(R"("a\"\\\/\n\u00fc\u8ECA\ud83d\ude00z")").text(),
            "a\"\\/\nü車\U0001f600z");
}

TEST(Json, ANullMemberIsMissing) {
  const io::JsonValue json =
      io::JsonValue::parse(R"({"a": null, "\u0062": ["\u0063", null, true, -1.5e1]})");
  EXPECT_FALSE(json["a"]);
  EXPECT_EQ(json["b"].item(0).text(), "c");
  EXPECT_TRUE(json["b"].item(2).flag());
  EXPECT_EQ(json["b"].item(3).number(), -15);
}

TEST(Json, DamageIsRefused) {
  for (const char* text : {"", "{", "[1,]", "{} {}", "nul", R"({"a":nope})", R"("\x")", R"("\u12")",
                           R"("\u12g4")", R"("\ud83d")", R"("\ude00\ude00")", R"("\ud83d\u0041")"})
    EXPECT_THROW(io::JsonValue::parse(text), Error) << text;
}

}  // namespace
}  // namespace ved::test
