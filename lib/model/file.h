// The saved form of a model, which nodal_model_save(3) describes. Reading throws Fault::format for anything else.
#pragma once

#include "lib/model/model.h"

#include <string>
#include <string_view>

namespace nodal {

std::string encode(const Model &model);
Model decode(std::string_view bytes);

void save(const Model &model, const char *path);
Model load(const char *path);

} // namespace nodal
