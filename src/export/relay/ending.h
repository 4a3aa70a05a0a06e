/* The last reply of a relayed run, with as much of its report as a parcel holds. */
#pragma once

#include "engine/run.h"

/* {status, message, report}. The report's `omitted` names the fields that had to go. */
CfValue cf_relay_describe_ending (const CfRun *run, gboolean was_traced);
