package core

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// batchRows is the largest number of rows in a parallel batch. It is fixed, so that the
// batches do not depend on the number of cores.
const batchRows = 256

// Work is what a parallel loop does with each batch. It is an interface, so that package ecs
// can pass the user's function without allocating a closure around it.
type Work interface{ Do(Run) }

// Parallel shares the query's rows out among the cores, and returns when work has
// had them all. If work panics, the other batches are still done, and then the
// panic of the earliest batch goes on in the caller.
func (q *Query) Parallel(work Work) {
	w := q.world
	job := &w.app.job
	loop := q.Batches()
	watched := loop.watched
	loop.watched = false // it only gathers the batches
	job.batches, job.work, job.failure = job.batches[:0], work, nil
	for loop.Next() {
		for from := loop.From; from < loop.To; from += batchRows {
			job.batches = append(job.batches, Run{loop.Match, from, min(from+batchRows, loop.To)})
		}
	}
	// A lookup through another of the system's queries would update its addresses, and
	// goroutines must not race to do so.
	for _, other := range q.system.Queries {
		other.updateAddresses()
	}

	w.loops, w.parallel = w.loops+1, true
	if watched {
		job.runWatched(&w.rowWatch)
	} else {
		job.run()
	}
	w.loops, w.parallel = w.loops-1, false
	if job.failure != nil {
		panic(job.failure)
	}
}

type parallelJob struct {
	batches []Run
	work    Work
	// Each core takes stride batches at a time, and taken counts them.
	stride  int
	taken   atomic.Int64
	helpers sync.WaitGroup
	// help is made once, because a go statement with arguments allocates each time.
	help func()

	mutex       sync.Mutex
	failure     *trace.Failure
	failedBatch int
}

func (j *parallelJob) run() {
	if j.help == nil {
		j.help = func() {
			defer j.helpers.Done()
			j.drain()
		}
	}
	cores := max(1, min(runtime.GOMAXPROCS(0), len(j.batches)))
	// Long stretches of memory are read faster, but short ones share the work out more evenly.
	j.stride = max(1, len(j.batches)/(32*cores))
	j.taken.Store(0)
	j.helpers.Add(cores - 1)
	for range cores - 1 {
		go j.help()
	}
	j.drain()
	j.helpers.Wait()
}

func (j *parallelJob) drain() {
	for {
		end := int(j.taken.Add(int64(j.stride)))
		if end-j.stride >= len(j.batches) {
			return
		}
		for batch := end - j.stride; batch < min(end, len(j.batches)); batch++ {
			j.do(batch)
		}
	}
}

func (j *parallelJob) do(batch int) {
	defer func() {
		if thrown := recover(); thrown != nil {
			j.mutex.Lock()
			defer j.mutex.Unlock()
			if j.failure == nil || batch < j.failedBatch {
				j.failure, j.failedBatch = failureOf(thrown), batch
			}
		}
	}()
	j.work.Do(j.batches[batch])
}
