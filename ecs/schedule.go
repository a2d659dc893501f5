package ecs

import "github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"

// A Schedule is a group of systems that run together. Its String method names it.
type Schedule = core.Schedule

// The schedules, in the order in which they run.
const (
	// Startup runs once, before the first frame.
	Startup Schedule = core.Startup
	// First opens every frame.
	First Schedule = core.First

	// The three fixed schedules run as a group, once for each whole fixed step that
	// has built up: none, one or several times in a frame.

	FixedPreUpdate  Schedule = core.FixedPreUpdate
	FixedUpdate     Schedule = core.FixedUpdate
	FixedPostUpdate Schedule = core.FixedPostUpdate

	// The rest run once a frame. Most systems belong in Update.

	PreUpdate  Schedule = core.PreUpdate
	Update     Schedule = core.Update
	PostUpdate Schedule = core.PostUpdate
	Last       Schedule = core.Last
)
