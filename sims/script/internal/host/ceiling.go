package host

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"time"
)

// A ceiling stops a script that keeps a little more in every frame, which the guard of
// one turn never notices. Go cannot tell whose memory is whose, so it goes by the whole program's.
type ceiling struct {
	nextLook time.Time
	reached  error
}

// mostMemory applies unless GOMEMLIMIT sets another limit.
const mostMemory = 2 << 30

// check returns an error while the program holds too much for a system to run.
func (c *ceiling) check() error {
	if time.Now().Before(c.nextLook) {
		return c.reached
	}
	limit := uint64(debug.SetMemoryLimit(-1))
	if limit == math.MaxInt64 {
		limit = mostMemory
	}
	pause := lookEvery
	if c.reached = nil; heapMemory() > limit {
		// Only a collection tells how much of that is garbage.
		if runtime.GC(); liveMemory() > limit {
			pause, c.reached = 10*time.Second, fmt.Errorf("not run, because the sandbox holds more than its limit of %d MiB of memory. "+
				"Does a list or a map grow in every frame? If the sim needs more, set GOMEMLIMIT, as in GOMEMLIMIT=8GiB", limit>>20)
		}
	}
	c.nextLook = time.Now().Add(pause)
	return c.reached
}

func heapMemory() uint64 { return readMetric("/memory/classes/heap/objects:bytes") }

func liveMemory() uint64 { return readMetric("/gc/heap/live:bytes") }
