package core

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Run is a stretch of rows, From up to To, that all match a query.
type Run struct {
	Match    *Match
	From, To int
}

// Entities returns the entity of each row.
func (r Run) Entities() []Entity { return r.Match.Table.Entities[r.From:r.To:r.To] }

// A Loop walks over a query run by run. All its checks and bookkeeping happen
// between runs, which leaves the loop over a run's rows nothing to do but count.
type Loop struct {
	Run
	query *Query
	// next is the index of the match that comes after this one.
	next int
	// waiting is the number of entities that were in lobbies when the loop began.
	// It does not visit later ones.
	waiting int
	whole   bool
}

// Rows begins a loop that may be left at any row.
func (q *Query) Rows() Loop { return q.begin(false) }

// Batches begins a loop that hands out each run whole.
func (q *Query) Batches() Loop { return q.begin(true) }

func (q *Query) begin(whole bool) Loop {
	if q.world.parallel {
		panic(errParallel)
	}
	q.refresh()
	q.world.loops++
	return Loop{query: q, waiting: q.world.store.Waiting(), whole: whole}
}

// Next moves on to the next run. When there is none, it ends the loop.
func (l *Loop) Next() bool {
	for l.Match == nil || !l.nextRun() {
		if l.next == len(l.query.matches) {
			l.End()
			return false
		}
		l.Run = Run{Match: l.query.matches[l.next]}
		l.next++
	}
	l.Match.aim()
	l.Match.visit(l.From, l.To, l.query.world.progress.Tick)
	return true
}

// nextRun finds the next run within the same table.
func (l *Loop) nextRun() bool {
	q, table := l.query, l.Match.Table
	rows := table.Len()
	for table.IsLobby() && rows > 0 && table.Arrivals[rows-1] >= l.waiting {
		rows--
	}
	l.From = l.To
	for l.From < rows && !q.passes(table, l.From) {
		l.From++
	}
	l.To = l.From + 1
	switch {
	case len(l.Match.watched) > 0 && !l.whole:
		// One row at a time, so that a loop left early marks only what it has visited.
	case len(q.recent) == 0:
		l.To = rows
	default:
		for l.To < rows && q.passes(table, l.To) {
			l.To++
		}
	}
	return l.From < rows
}

// End closes a loop that is left early. Whatever a panic leaves open, the end of
// the system's run closes.
func (l *Loop) End() { l.query.world.loops = max(0, l.query.world.loops-1) }

// batchRows is the most rows in a parallel batch. It is fixed, so that the
// batches do not depend on the number of cores.
const batchRows = 256

// Parallel shares the query's rows out among the cores, and returns when work has
// had them all. If work panics, the other batches are still done, and then the
// panic of the earliest batch goes on in the caller.
func (q *Query) Parallel(work func(Run)) {
	w := q.world
	job := &w.app.job
	loop := q.Batches()
	job.batches, job.work, job.failure = job.batches[:0], work, nil
	for loop.Next() {
		for from := loop.From; from < loop.To; from += batchRows {
			job.batches = append(job.batches, Run{loop.Match, from, min(from+batchRows, loop.To)})
		}
	}
	// Lookups through the system's other queries must find nothing left to write.
	for _, other := range q.system.Queries {
		other.refresh()
		for _, match := range other.matches {
			match.aim()
		}
	}

	w.loops, w.parallel = w.loops+1, true
	job.taken.Store(0)
	for range min(runtime.GOMAXPROCS(0), len(job.batches)) - 1 {
		job.workers.Go(job.drain)
	}
	job.drain()
	job.workers.Wait()
	w.loops, w.parallel = w.loops-1, false
	if job.failure != nil {
		panic(job.failure)
	}
}

type parallelJob struct {
	batches []Run
	work    func(Run)
	taken   atomic.Int64
	workers sync.WaitGroup

	mutex       sync.Mutex
	failure     *Failure
	failedBatch int
}

func (j *parallelJob) drain() {
	for i := int(j.taken.Add(1)) - 1; i < len(j.batches); i = int(j.taken.Add(1)) - 1 {
		j.do(i)
	}
}

func (j *parallelJob) do(batch int) {
	defer func() {
		if thrown := recover(); thrown != nil {
			j.mutex.Lock()
			defer j.mutex.Unlock()
			if j.failure == nil || batch < j.failedBatch {
				j.failure, j.failedBatch = caught(thrown), batch
			}
		}
	}()
	j.work(j.batches[batch])
}
