/* Diagrams for the scene's tests, and what must hold of any tidy one. */
#pragma once

#include "model/edit/editor.h"
#include "scene/scene.h"

CfEditor *diagram_open (const char *sketch); /* laid out */
CfScene *diagram_get_scene (CfEditor *editor);

/* A sketch of nested blocks, branches, merges, wires back and Exception wires. */
char *diagram_generate (GRand *rand);
char *diagram_generate_long (GRand *rand, guint chains); /* so many of those, end to end */

const CfBox *diagram_get_box (const CfScene *scene, const char *id);

/* No two boxes or lanes overlap, and each lane holds its own. */
void assert_tidy (const CfScene *scene);
void assert_wires_miss_cards (const CfScene *scene, const char *sketch);
