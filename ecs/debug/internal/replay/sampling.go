package replay

import "github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"

// A Sampler chooses the frames that are hashed. Large worlds are slow to hash, so
// they are hashed less often: at 100,000 entities, every sixth frame.
type Sampler struct {
	// MinGap is the number of frames from one hash to the next, at the least.
	MinGap int
	// Bulk is the memory that the state took at the latest look, beyond what its entities account for.
	Bulk int
}

const (
	// Each further entitiesPerGap entities add a frame to the gap, up to maxEntityGap.
	entitiesPerGap, maxEntityGap = 20_000, 30
	// Each further bulkPerGap bytes do so too, up to maxGap.
	bulkPerGap, maxGap = 32 << 10, 600
	// ordinaryBytes is what any world may take, and entityBytes what each entity may add.
	ordinaryBytes, entityBytes = 32 << 10, 4 << 10
)

// Wants is given a world at the end of each frame, and reports whether to hash it.
func (s *Sampler) Wants(w *inspect.World) bool {
	frame := w.Position().Frame
	gap := max(s.MinGap, min(maxEntityGap, 1+w.Count()/entitiesPerGap), min(maxGap, 1+s.Bulk/bulkPerGap))
	// Powers of two always have a hash, so that a short run has some too.
	isPowerOfTwo := frame&(frame-1) == 0
	if frame%gap != 0 && !isPowerOfTwo {
		return false
	}
	// Measuring takes longer than hashing, so it is done for one hash in many.
	if isPowerOfTwo || frame%(16*gap) == 0 && frame%64 == 0 {
		s.Bulk = max(0, w.Snapshot(nil).Retain()-ordinaryBytes-entityBytes*w.Count())
	}
	return true
}
