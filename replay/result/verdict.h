/* The last line of the account: whether the slots, the target or ts-replay itself was the limit. */
#pragma once

#include "replay/result/account.h"

/* Appends nothing if no request ran. */
void verdict_append(Buffer *out, const Account *account, const RunFacts *facts);
