#pragma once

#include <optional>
#include <string_view>

#include "ved/model/scene.hpp"
#include "ved/target/target.hpp"

/// The export settings that a document keeps. `folder` is the document's, where its template lies.
namespace ved {

/// What the preview, the check and the export follow: the document's target, with the document's
/// settings over it. Without a target they lie over the defaults, and with neither there is none.
std::optional<Target> document_target(const Scene& scene, const Path& folder);

/// The document's settings over any target. Throws an Error for one that is unknown or wrong, and
/// for a template outside `folder`: a document from elsewhere must not pick files to read.
Target with_document_settings(Target target, const Scene& scene, const Path& folder);

/// The target that the document names, as it is without the document's settings, or the defaults.
Target named_target(const Scene& scene);

/// Keeps a setting in the document, or forgets it if `target` has that value anyway.
/// Throws an Error for a name or a value that the document could not use.
void keep_setting(Scene& scene, const Target& target, std::string_view name, std::string_view text);

/// Makes it the document's target, and forgets the settings that no longer differ.
void choose_target(Scene& scene, const Target& target);

}  // namespace ved
