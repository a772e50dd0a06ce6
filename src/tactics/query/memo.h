// A copy of each agent's last position query, kept only while somebody draws or records the world.
#ifndef SORTIE_TACTICS_QUERY_MEMO_H
#define SORTIE_TACTICS_QUERY_MEMO_H

#include "tactics/query/query.h"

typedef struct Memo {
    uint64_t agent;
    uint64_t serial;
    double time;
    sortie_choice choice;
    uint64_t stages[MOST_STAGES];
    ARRAY(Candidate) candidates; // their faces and posts must not be read
} Memo;

typedef struct Memos {
    Registry by_agent;
    uint64_t count; // ever taken
} Memos;

// Of the run that has just ended. Without memory, the agent is left with none.
void srt_memo_take(Tactics *tactics, uint64_t agent, const sortie_choice *choice);
void srt_memo_drop(const sortie_host *host, Memos *memos, uint64_t agent);
void srt_memos_release(const sortie_host *host, Memos *memos);

#endif
