package ecs

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/value"
)

// This is version 1 of the hash for the built-in resources. It must never change:
// see internal/core/hash.go.

func hashTime(h *value.Hash, c *storage.Column) {
	times := storage.Cells[Time](c)
	value.HashList(h, times, func(r value.Record, t Time) value.Record {
		return r.Floats(t.Delta, t.Elapsed).Words(uint64(t.FrameCount)).Floats(t.FixedDelta).Words(uint64(t.FixedTick)).Floats(t.FixedAlpha)
	})
	if scale := times[0].Scale; scale != 1 {
		h.Record(value.Record{}.Floats(scale))
	}
}

func hashRand(h *value.Hash, c *storage.Column) {
	value.HashList(h, storage.Cells[Rand](c), func(r value.Record, rand Rand) value.Record { return r.Words(rand.state) })
}

func hashInput(h *value.Hash, c *storage.Column) {
	in := &storage.Cells[Input](c)[0]
	point := func(a axes) value.Record { return make(value.Record, 0, 24).Floats(a.x, a.y) }
	h.Word(1)
	h.Record(point(in.mouse))
	h.Record(point(in.frame.scroll))
	h.Record(point(in.step.scroll))
	h.Record(point(in.nextStep.scroll).Bool(in.inStep))
	for _, keys := range [][]Key{
		in.down, in.frame.pressed, in.frame.released, in.step.pressed, in.step.released, in.nextStep.pressed, in.nextStep.released,
	} {
		h.Word(uint64(len(keys)))
		for _, key := range keys {
			h.Text(string(key))
		}
	}
	h.Word(uint64(len(in.queued)))
	for _, event := range in.queued {
		h.Record(value.Record{byte(event.Kind)})
		h.Record(point(axes{event.X, event.Y}))
		h.Text(string(event.Key))
	}
}
