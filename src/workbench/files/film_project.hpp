#pragma once

namespace ved {

class Workbench;

/// Asks for a folder, and writes a starter there that plays a film.
void export_film_starter(Workbench& bench);

}  // namespace ved
