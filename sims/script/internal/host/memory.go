package host

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A memoryLimit stops a script that keeps a little more in every frame, which the guard of
// one turn never notices. Go cannot tell whose memory is whose, so it goes by the whole program's.
type memoryLimit struct {
	nextCheck time.Time
	reached   error
}

// maxMemory applies unless GOMEMLIMIT sets another limit.
const maxMemory = 2 << 30

// check returns an error while the program holds too much for a system to run.
func (m *memoryLimit) check() error {
	if time.Now().Before(m.nextCheck) {
		return m.reached
	}
	limit := uint64(debug.SetMemoryLimit(-1))
	if limit == math.MaxInt64 {
		limit = maxMemory
	}
	pause := checkInterval
	m.reached = nil
	if heapMemory() > limit {
		// Only a collection tells how much of that is garbage.
		runtime.GC()
		if liveMemory() > limit {
			pause, m.reached = 10*time.Second, fmt.Errorf("not run, because the sandbox holds more than its limit of %d MiB of memory. "+
				"Does a list or a map grow in every frame? If the sim needs more, set GOMEMLIMIT, as in GOMEMLIMIT=8GiB", limit>>20)
		}
	}
	m.nextCheck = time.Now().Add(pause)
	return m.reached
}

func heapMemory() uint64 { return readMetric("/memory/classes/heap/objects:bytes") }

func liveMemory() uint64 { return readMetric("/gc/heap/live:bytes") }

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
