#include "scene/note.h"

#include "scene/draw/draw.h"

#define TEXT_SIZE 12.5
#define PADDING 14
#define MAX_CHARACTERS 4000

static char *
dup_shown_text (const CfNote *note)
{
  glong length = g_utf8_strlen (note->text, -1);
  g_autofree char *start = g_utf8_substring (note->text, 0, MIN (length, MAX_CHARACTERS));

  return g_strconcat (g_strstrip (start), length > MAX_CHARACTERS ? "…" : "", NULL);
}

/* A scene has no fonts. This suits a wide one, and a painter shrinks text that overflows. */
static double
guess_advance (gunichar character)
{
  if (g_unichar_iswide (character))
    return TEXT_SIZE;
  if (character < 128 && strchr (" .,:;'!()-/fijlrtI", (int) character))
    return 0.34 * TEXT_SIZE;
  if (character == 'm' || character == 'w')
    return 0.9 * TEXT_SIZE;
  return (g_unichar_isupper (character) ? 0.7 : 0.61) * TEXT_SIZE;
}

static guint
count_lines (const char *text, double width)
{
  guint lines = 1;
  double line = 0;
  double word = 0;

  for (; *text; text = g_utf8_next_char (text))
    {
      double advance = guess_advance (g_utf8_get_char (text));

      line += advance;
      word = *text == ' ' ? 0 : word + advance;
      if (*text != '\n' && (line <= width || *text == ' '))
        continue;
      if (*text == '\n')
        word = 0;
      else if (word > width)
        word = advance;
      line = word;
      lines++;
    }
  return lines;
}

CfRect
cf_note_measure (const CfNote *note)
{
  g_autofree char *text = dup_shown_text (note);
  double width = CLAMP (note->width, CF_NOTE_MIN_WIDTH, CF_NOTE_MAX_WIDTH);
  double height = count_lines (text, width - 2 * PADDING) * TEXT_SIZE * CF_PROSE_LEADING;

  return (CfRect){ note->x, note->y, width, ceil (height) + 2 * PADDING - 4 };
}

void
cf_draw_note (CfDrawing *drawing, const CfScene *scene, const CfItem *item)
{
  g_autofree char *text = dup_shown_text (item->note);
  CfRect rect = item->rect;

  CF_DRAW (drawing, RECT, rect, .radius = CF_NOTE_RADIUS, .fill = CF_INK (NOTE_PAPER), .width = 1,
           .ink = CF_INK (NOTE_EDGE));
  CF_DRAW (
      drawing, TEXT,
      { rect.x + PADDING, rect.y + PADDING - 3, rect.width - 2 * PADDING, rect.height - PADDING },
      .text = *text ? text : _ ("Empty note"), .size = TEXT_SIZE, .prose = TRUE,
      .ink = { CF_COLOR_NOTE_TEXT, *text ? 1 : 0.6F });
}
