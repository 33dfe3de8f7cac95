/* Replaces the parts of labels and messages that differ from one request to the next with {id}:
 * UUIDs, hex strings of 8 or more digits, long random tokens, and numbers. */
#pragma once

#include "common/buffer.h"

/* Appends a label or path. A number counts if it stands alone or has four digits or more:
 * "/v2/users/17/order20481" becomes "/v2/users/{id}/order{id}". */
void label_collapse_ids(Buffer *out, Text label);

/* Appends a failure message. Only numbers of four digits or more count, so HTTP codes stay, as do
 * IP addresses and versions. */
void label_mask_message(Buffer *out, Text message);
