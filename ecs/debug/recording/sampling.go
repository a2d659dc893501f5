package recording

import "github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"

// A sampler chooses the frames whose hash is written down. A hash takes time in
// proportion to the state, so the larger that is, the more frames go without.
type sampler struct {
	// minGap is the number of frames from one hash to the next, at the least.
	minGap int
	// bulk is the memory that the state took at the latest look, beyond what its entities account for.
	bulk int
}

const (
	// Each further entitiesPerGap entities add a frame to the gap, up to maxEntityGap.
	entitiesPerGap, maxEntityGap = 20_000, 30
	// Each further bulkPerGap bytes do so too, up to maxGap.
	bulkPerGap, maxGap = 32 << 10, 600
	// ordinaryBytes is what any world may take, and entityBytes what each entity may add.
	ordinaryBytes, entityBytes = 32 << 10, 4 << 10
)

// hash returns that of a world at the end of its frame, or zero if the frame goes without.
func (s *sampler) hash(w *inspect.World) hash {
	frame := w.Position().Frame
	gap := max(s.minGap, min(maxEntityGap, 1+w.Count()/entitiesPerGap), min(maxGap, 1+s.bulk/bulkPerGap))
	// Powers of two always have a hash, so that a short run has some too.
	isPowerOfTwo := frame&(frame-1) == 0
	if frame%gap != 0 && !isPowerOfTwo {
		return 0
	}
	// Measuring takes longer than hashing, so it is done for one hash in many.
	if isPowerOfTwo || frame%(16*gap) == 0 && frame%64 == 0 {
		s.bulk = max(0, w.Snapshot(nil).Retain()-ordinaryBytes-entityBytes*w.Count())
	}
	return hashOf(w)
}
