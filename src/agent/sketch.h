#ifndef SORTIE_AGENT_SKETCH_H
#define SORTIE_AGENT_SKETCH_H

#include "agent/crowd.h"
#include "base/sketch.h"

// Its path, and its routine.
void srt_agent_sketch(const Crowd *crowd, const Agent *agent, sortie_sketch *sketch);

#endif
