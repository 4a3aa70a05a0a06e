/* How much room a note takes. Its height follows from its text. */
#pragma once

#include "model/note.h"
#include "scene/geometry.h"

#define CF_NOTE_MIN_WIDTH 120
#define CF_NOTE_MAX_WIDTH 1200
#define CF_NOTE_RADIUS 6

CfRect cf_note_measure (const CfNote *note);
