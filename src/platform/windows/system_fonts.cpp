#include "ved/platform/system_fonts.hpp"

#include "platform/font_list.hpp"
#include "platform/windows/win32.hpp"
#include "ved/platform/system.hpp"

namespace ved {
namespace {

constexpr const wchar_t* fonts_key = LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)";
constexpr const wchar_t* font_links_key =
    LR"(Software\Microsoft\Windows NT\CurrentVersion\FontLink\SystemLink)";

/// Those that came with Windows are registered without their folder.
Path registered_font_file(std::string_view name) {
  return Path(environment("SystemRoot").value_or(R"(C:\Windows)")) / "Fonts" / to_wide(name);
}

/// A value is named like "Cambria & Cambria Math (TrueType)", and holds the file.
void add_registered_fonts(HKEY root, std::vector<InstalledFont>& fonts) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(root, fonts_key, 0, KEY_QUERY_VALUE, &key) != ERROR_SUCCESS) return;
  constexpr DWORD room = 16384;
  std::wstring label(room + 1, L'\0');
  std::wstring value(room + 1, L'\0');
  for (DWORD i = 0;; ++i) {
    DWORD label_size = room;
    DWORD bytes = room * sizeof(wchar_t);
    const LSTATUS status = RegEnumValueW(key, i, label.data(), &label_size, nullptr, nullptr,
                                         reinterpret_cast<BYTE*>(value.data()), &bytes);
    if (status != ERROR_SUCCESS) break;
    value[bytes / sizeof(wchar_t)] = L'\0';
    const Path file = registered_font_file(to_narrow(value.c_str()));
    const std::string names = to_narrow(label.c_str());
    // A name with @ in front is the same font again, for vertical text.
    if (is_font_file(file) && !names.starts_with('@'))
      fonts.push_back({names.substr(0, std::min(names.find(" & "), names.rfind(" ("))), file});
  }
  RegCloseKey(key);
}

/// The fonts that Windows falls back on for its own interface, in lines like "MSYH.TTC,YaHei".
std::string linked_fonts() {
  std::wstring lines(16384, L'\0');
  DWORD bytes = lines.size() * sizeof(wchar_t);
  const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, font_links_key, L"Segoe UI",
                                      RRF_RT_REG_MULTI_SZ, nullptr, lines.data(), &bytes);
  return status == ERROR_SUCCESS ? to_narrow(lines.substr(0, bytes / sizeof(wchar_t))) : "";
}

}  // namespace

std::vector<InstalledFont> installed_fonts() {
  std::vector<InstalledFont> fonts;
  for (const HKEY root : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) add_registered_fonts(root, fonts);
  return sorted_without_repeats(std::move(fonts));
}

std::vector<FontFace> fallback_fonts() {
  std::vector<FontFace> faces{{registered_font_file("segoeui.ttf")}};
  const std::string linked = linked_fonts();
  for (const std::string_view line : split(linked, '\0')) {
    if (!line.empty()) faces.push_back({registered_font_file(line.substr(0, line.find(',')))});
  }
  for (const InstalledFont& font : installed_fonts()) faces.push_back({font.path});
  return faces;
}

}  // namespace ved
