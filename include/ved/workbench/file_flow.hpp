#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ved/base/asset.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved {

// Opening and saving, with the questions that keep work from being lost.

/// Runs `then` at once if all is saved; otherwise after the user has saved or discarded the work.
void when_safe_to_drop(Workbench& bench, const std::function<void()>& then);

void new_document(Workbench& bench);

/// As the options say.
TextureReading texture_reading(const Workbench& bench);

/// A failure leaves the open document as it was.
void open_file(Workbench& bench, const Path& path);

/// The same, but a file that does not exist yet is an empty document that will be saved there.
void open_or_create(Workbench& bench, const Path& path);

void open_sample(Workbench& bench, const Asset& sample);
void choose_file_to_open(Workbench& bench);

/// A model, drawing, picture or palette dropped on the window.
void take_dropped_file(Workbench& bench, const Path& path);

/// Adds a file's objects. They stand at the cursor or on the clicked face, if there is such a
/// place.
void import_file(Workbench& bench, const Path& path);

/// Call every second or so. If another program has changed the file, and there are no unsaved
/// edits, it reloads once the file has stopped changing. True if it has begun to.
bool follow_outside_change(Workbench& bench);

/// For the user's return to the window. It tells of a file that is gone, and offers to reload one
/// that has changed under unsaved edits, once for each change.
void notice_outside_change(Workbench& bench);

/// Opens a recovery copy as unsaved work. The copy stays until that is saved or discarded.
void recover(Workbench& bench, std::unique_ptr<RecoverySlot> slot);

/// `then` runs once the document is saved.
void save(Workbench& bench, const std::function<void()>& then = {});
void save_as(Workbench& bench, const std::function<void()>& then = {});

/// Writes a copy. The document stays with its own file.
void export_model(Workbench& bench);

/// Repeats the document's last export of source code, or opens the dialog if there was none.
void export_source_again(Workbench& bench);

/// Asks for a folder, and writes a starter project there, with the clip in use.
void export_starter(Workbench& bench);

/// Remembers an export of source code to be repeated, and shows its notes.
void note_source_export(Workbench& bench, const SourceChoice& choice, Notes notes);

/// A job whose failure is too important for the status line: it opens a dialog with this title.
void start_file_job(Workbench& bench, std::string label, std::string failure_title, Job::Work work);

/// Asks for a file beside the document. Before one is overwritten, asks about that too.
void choose_file(Workbench& bench, FileRequest request);

/// Asks for a file to read, of the types that a command's parameter offers.
void choose_argument(Workbench& bench, const Parameter& path,
                     std::function<void(const Path&)> then);

std::vector<FileType> model_file_types(FileRequest::Purpose purpose);
std::vector<FileType> picture_file_types();
std::vector<FileType> palette_file_types(FileRequest::Purpose purpose = FileRequest::Purpose::read);
bool is_one_of(const Path& path, const std::vector<FileType>& types);

/// The document's folder, or the working folder if it has no file.
Path document_folder(const Workbench& bench);

/// The document's name with another extension, in that folder.
Path beside_document(const Workbench& bench, std::string_view extension);

/// The objects that ship with ved, as .ved files.
std::span<const Asset> sample_assets();

}  // namespace ved
