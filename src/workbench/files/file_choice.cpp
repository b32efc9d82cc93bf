#include <algorithm>

#include "ved/io/formats.hpp"
#include "ved/io/palette_file.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
namespace {

std::vector<FileType> types_among(std::span<const FormatInfo> formats,
                                  FileRequest::Purpose purpose) {
  std::vector<FileType> types;
  for (const FormatInfo& format : formats) {
    if (format.writable || purpose == FileRequest::Purpose::read)
      types.push_back({std::string(format.extension), std::string(format.label)});
  }
  return types;
}

}  // namespace

void start_file_job(Workbench& bench, std::string label, std::string failure_title,
                    Job::Work work) {
  bench.job.start(std::move(label), std::move(work),
                  [&bench, title = std::move(failure_title)](const std::string& cause) {
                    bench.prompts.questions.push_back({title, cause, {}, {{"OK"}}});
                  });
}

void choose_file(Workbench& bench, FileRequest request) {
  if (request.suggestion.empty()) request.suggestion = document_folder(bench) / "";
  if (request.purpose == FileRequest::Purpose::write) {
    request.then = [&bench, again = request](const Path& path) {
      const auto write = [then = again.then, path] { then(path); };
      if (!std::filesystem::exists(path)) return write();
      const auto choose_again = [&bench, again, path] {
        FileRequest retry = again;
        retry.suggestion = path;
        choose_file(bench, std::move(retry));
      };
      bench.prompts.questions.push_back(
          {"Replace the file?",
           fmt::format("{} exists already. What it holds now will be lost.",
                       path.filename().string()),
           {},
           {{"Replace", write}, {"Cancel", choose_again}}});
    };
  }
  bench.prompts.file_request = std::move(request);
}

void choose_argument(Workbench& bench, const Parameter& path,
                     std::function<void(const Path&)> then) {
  FileRequest request{.title = "Choose the " + path.name, .then = std::move(then)};
  for (const std::string_view extension : path.choices)
    request.types.push_back({std::string(extension)});
  choose_file(bench, std::move(request));
}

std::vector<FileType> model_file_types(FileRequest::Purpose purpose) {
  return types_among(model_formats(), purpose);
}

std::vector<FileType> picture_file_types() {
  return {{".png", "PNG"}, {".jpg", "JPEG"}, {".jpeg", "JPEG"},
          {".bmp", "BMP"}, {".tga", "TGA"},  {".gif", "GIF"}};
}

std::vector<FileType> palette_file_types(FileRequest::Purpose purpose) {
  return types_among(palette_formats(), purpose);
}

bool is_one_of(const Path& path, const std::vector<FileType>& types) {
  return std::any_of(types.begin(), types.end(),
                     [&](const FileType& type) { return type.extension == extension_of(path); });
}

Path document_folder(const Workbench& bench) {
  if (bench.document.path) return bench.document.path->parent_path();
  std::error_code ignored;
  return std::filesystem::current_path(ignored);
}

Path beside_document(const Workbench& bench, std::string_view extension) {
  return (document_folder(bench) / bench.document.name).replace_extension(extension);
}

}  // namespace ved
