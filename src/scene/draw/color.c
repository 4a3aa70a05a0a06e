#include "scene/draw/color.h"

guint32
cf_color_get_rgb (CfColor color, gboolean dark)
{
  static const guint32 palette[CF_COLORS][2] = {
    [CF_COLOR_CANVAS] = { 0xf6f6f8, 0x1d1d20 },
    [CF_COLOR_CARD] = { 0xffffff, 0x323237 },
    [CF_COLOR_SHADOW] = { 0x1c1c3a, 0x000000 },
    [CF_COLOR_OUTLINE] = { 0xd2d2da, 0x4c4c54 },
    [CF_COLOR_TEXT] = { 0x25252c, 0xf5f5f7 },
    [CF_COLOR_DIM_TEXT] = { 0x666672, 0xb0b0ba },
    [CF_COLOR_WIRE] = { 0x8e8e9a, 0x8a8a96 },
    [CF_COLOR_FADED_WIRE] = { 0xc6c6cf, 0x50505a },
    [CF_COLOR_TAKEN_WIRE] = { 0x34343e, 0xe6e6ec },
    [CF_COLOR_ACCENT] = { 0x1c71d8, 0x78aeed },
    [CF_COLOR_SUCCESS] = { 0x17804d, 0x6fdb9c },
    [CF_COLOR_WARNING] = { 0xa85f00, 0xf6bd55 },
    [CF_COLOR_ERROR] = { 0xcc1f2d, 0xff8578 },
    [CF_COLOR_FADED_ERROR] = { 0xe6adb2, 0x7c4a48 },
    [CF_COLOR_ERROR_PAPER] = { 0xfdeded, 0x472a2b },

    [CF_COLOR_FLOW] = { 0x8540b5, 0xcf9df0 },
    [CF_COLOR_DATA] = { 0x0b7c8c, 0x62d0de },
    [CF_COLOR_TRY_LANE] = { 0xe9f1fc, 0x212833 },
    [CF_COLOR_CATCH_LANE] = { 0xfdf4e2, 0x2d2820 },
    [CF_COLOR_FINALLY_LANE] = { 0xe8f6ed, 0x202b26 },
    [CF_COLOR_FLOW_LANE] = { 0xf4edfb, 0x2a2433 },
    [CF_COLOR_NOTE_PAPER] = { 0xfdf9d8, 0x363425 },
    [CF_COLOR_NOTE_EDGE] = { 0xe8dfa4, 0x524e34 },
    [CF_COLOR_NOTE_TEXT] = { 0x4a4426, 0xe6e1c2 },
  };
  return palette[color][dark ? 1 : 0];
}

guint32
cf_color_get_strong_rgb (CfColor color, gboolean dark)
{
  /* Those that are left out are strong enough, or are paper. */
  static const guint32 palette[CF_COLORS][2] = {
    [CF_COLOR_OUTLINE] = { 0x55555f, 0xb8b8c2 },     [CF_COLOR_TEXT] = { 0x000000, 0xffffff },
    [CF_COLOR_DIM_TEXT] = { 0x303038, 0xe4e4ea },    [CF_COLOR_WIRE] = { 0x44444e, 0xc8c8d2 },
    [CF_COLOR_FADED_WIRE] = { 0x84848f, 0x7c7c88 },  [CF_COLOR_TAKEN_WIRE] = { 0x000000, 0xffffff },
    [CF_COLOR_ACCENT] = { 0x0b4a9c, 0xa6ccf7 },      [CF_COLOR_SUCCESS] = { 0x0a5731, 0x8ff0b6 },
    [CF_COLOR_WARNING] = { 0x744000, 0xffd37e },     [CF_COLOR_ERROR] = { 0x9c0d19, 0xffb0a7 },
    [CF_COLOR_FADED_ERROR] = { 0xc2666e, 0xb06c66 }, [CF_COLOR_FLOW] = { 0x642590, 0xe0bcf8 },
    [CF_COLOR_DATA] = { 0x04555f, 0x8ce4ee },        [CF_COLOR_NOTE_EDGE] = { 0x6e6420, 0xb8b07c },
    [CF_COLOR_NOTE_TEXT] = { 0x1e1b08, 0xfffbe0 },
  };
  const guint32 *pair = palette[color];

  return pair[0] == pair[1] ? cf_color_get_rgb (color, dark) : pair[dark ? 1 : 0];
}

CfColor
cf_color_for_type (const CfNodeType *type)
{
  static const CfColor by_category[] = {
    [CF_CATEGORY_TASKS] = CF_COLOR_ACCENT,
    [CF_CATEGORY_FAILURES] = CF_COLOR_ERROR,
    [CF_CATEGORY_FLOW] = CF_COLOR_FLOW,
    [CF_CATEGORY_DATA] = CF_COLOR_DATA,
  };

  if (!type)
    return CF_COLOR_DIM_TEXT;
  switch (type->role)
    {
    case CF_ROLE_TRY:
      return CF_COLOR_ACCENT;
    case CF_ROLE_CATCH:
    case CF_ROLE_RETRY:
      return CF_COLOR_WARNING;
    case CF_ROLE_START:
    case CF_ROLE_FINALLY:
      return CF_COLOR_SUCCESS;
    default:
      return by_category[type->category];
    }
}
