// Recognises a spreadsheet's column of copies, which people head in many ways.
#pragma once

#include <string_view>

namespace brood::sheet {

// As "Qty.", "No. of pieces" and "Quantity (pcs)" do, but not "Quantity (kg)" or "Part no.".
bool heads_copies(std::string_view heading);

}  // namespace brood::sheet
