// The crowd in a snapshot. Writing changes nothing, though the crowd is not const; reading goes into an empty one.
#ifndef SORTIE_AGENT_SNAPSHOT_H
#define SORTIE_AGENT_SNAPSHOT_H

#include "agent/archive.h"
#include "agent/crowd.h"

// What the game has said: bodies, settings, goals and actions.
void srt_crowd_archive_facts(Archive *archive, Crowd *crowd);

// What the crowd has worked out from them. It may be left unread.
void srt_crowd_archive_caches(Archive *archive, Crowd *crowd);

// After reading: has each agent whose path was left unread, or does not fit the map, plan again.
void srt_crowd_resume(Crowd *crowd, bool has_caches);

#endif
