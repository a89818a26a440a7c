#pragma once

// Trees are printed by building an Outline. Expose the Outline too (`Outline
// OutlineParsedPlan(const SqlNode&)`): the tool makes JSON from it.
#include "aragonite/base/outline.h"
