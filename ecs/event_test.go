package ecs_test

import (
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func (r *rig) reads(name string) func(ecs.EventReader[Damage]) {
	return func(hits ecs.EventReader[Damage]) {
		if !hits.IsEmpty() {
			r.note(name, slices.Collect(hits.All()))
		}
	}
}

func sendFrameNumber(hits ecs.EventWriter[Damage], time ecs.Res[ecs.Time]) {
	hits.Send(Damage{time.Get().FrameCount})
}

func TestEventsAreReadableThroughoutTheNextFrame(t *testing.T) {
	r := newRig(t)
	r.AddStartupSystem(sendFrameNumber)
	r.AddStartupSystem(r.reads("startup"))
	r.AddSystemToSchedule(ecs.First, r.reads("first"))
	r.AddSystem(sendFrameNumber)
	r.AddSystem(func(hits ecs.EventWriter[Damage]) { hits.Send(Damage{-1}) })
	r.AddSystemToSchedule(ecs.Last, r.reads("last"))
	r.frames(3)
	r.noted("first [{0}]", "last [{0}]", "first [{1} {-1}]", "last [{1} {-1}]", "first [{2} {-1}]", "last [{2} {-1}]")
}

func TestFixedReadersGetEachEventInOneStep(t *testing.T) {
	r := newRig(t)
	r.AddSystem(sendFrameNumber)
	r.AddSystemToSchedule(ecs.FixedPreUpdate, r.reads("pre"))
	r.AddSystemToSchedule(ecs.FixedPostUpdate, r.reads("post"))
	r.run(ms, ms, ms)
	r.noted()
	r.run(3 * step)
	r.noted("pre [{1} {2} {3}]", "post [{1} {2} {3}]")
	r.run(3 * step)
	r.noted("pre [{4}]", "post [{4}]")
}

func TestEventsSentInAStepWaitForTheNextFrame(t *testing.T) {
	r := newRig(t)
	r.AddSystemToSchedule(ecs.FixedUpdate, sendFrameNumber)
	r.AddSystemToSchedule(ecs.FixedUpdate, r.reads("fixed"))
	r.run(2*step, 2*step)
	r.noted("fixed [{1} {1}]")
}

func TestEventsWaitingForAStepAreBounded(t *testing.T) {
	const burst = 50_000
	r := newRig(t)
	r.AddSystem(func(hits ecs.EventWriter[Damage], time ecs.Res[ecs.Time]) {
		for range burst {
			sendFrameNumber(hits, time)
		}
	})
	var got []Damage
	r.AddSystemToSchedule(ecs.FixedUpdate, func(hits ecs.EventReader[Damage]) { got = slices.Collect(hits.All()) })
	r.run(0, 0, 0, 0, step)
	same(t, len(got), 1<<16+burst)
	same(t, got[len(got)-1], Damage{4})
	mentions(t, r.warnings[0].Text, "dropped the oldest Damage events")
}

func TestAnEventSharesNothingWithItsSender(t *testing.T) {
	r := newRig(t)
	r.AddStartupSystem(func(bags ecs.EventWriter[Bag]) {
		items := []string{"key"}
		bags.Send(Bag{items})
		items[0] = "stone"
	})
	r.AddSystem(func(bags ecs.EventReader[Bag]) { r.note(slices.Collect(bags.All())) })
	r.frames(1)
	r.noted("[{[key]}]")
}
