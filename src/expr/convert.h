/* JavaScript's conversions between types. */
#pragma once

#include "expr/evaluation.h"

/* NaN if the text is no number. The exact one keeps digits that a double would alter. */
double cf_read_number (const char *text, gsize length);
CfValue cf_read_exact_number (const char *text, gsize length);

/* The length of the decimal number or Infinity that the text starts with, or 0. */
gsize cf_measure_decimal (const char *text, gsize length);

/* Fails for an exact number. */
double cf_to_number (CfEvaluation *evaluation, CfValue value);
guint32 cf_to_bits (double number);

/* As String() gives it, with lists joined by commas. */
CfValue cf_to_string (CfEvaluation *evaluation, CfValue value);
void cf_add_string (CfEvaluation *evaluation, CfValue *string, CfValue value);
void cf_add_joined (CfEvaluation *evaluation, CfValue *string, CfValue list, CfValue separator);

/* As a template shows it, and as JSON.stringify() does. `indent` is text. */
void cf_add_shown (CfEvaluation *evaluation, CfValue *string, CfValue value);
CfValue cf_to_json (CfEvaluation *evaluation, CfValue value, CfValue indent);

/* Frees the builder. */
CfValue cf_finish_string (CfEvaluation *evaluation, GString *builder);

/* Leaves letters, digits and the characters of `kept` as they are. */
void cf_percent_encode (GString *out, CfValue text, const char *kept);
