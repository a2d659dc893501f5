package core

// A Run is a stretch of rows, From up to To, that all match a query.
type Run struct {
	Match    *Match
	From, To int
}

// Entities returns the entity of each row.
func (r Run) Entities() []Entity { return r.Match.Table.Entities[r.From:r.To:r.To] }

// A Loop walks over a query run by run. All its checks and bookkeeping happen
// between runs, so the loop over a run's rows only has to count.
type Loop struct {
	Run
	query *Query
	// next is the index of the match that comes after this one.
	next int
	// staged is the number of entities that were in staging tables when the loop
	// began. It does not visit those that ID creates later.
	staged int
	// whole is set if the caller takes each run whole, and never leaves one half done.
	whole bool
	// singleRows is the table's length if its rows are handed out one by one and all of them
	// match. Otherwise it is zero. It lets Next skip the search.
	singleRows int
	// watched is set if a debugger is stepping through the rows. They are then handed
	// out one by one, up to runEnd.
	watched bool
	runEnd  int
}

// Rows begins a loop that may be left at any row.
func (q *Query) Rows() Loop { return q.begin(false) }

// Lookup is Rows for a loop that only fetches rows, and runs none of the system's
// code in between. A debugger does not step through it.
func (q *Query) Lookup() Loop {
	loop := q.Rows()
	loop.watched = false
	return loop
}

// Batches begins a loop that hands out each run whole.
func (q *Query) Batches() Loop { return q.begin(true) }

func (q *Query) begin(whole bool) Loop {
	if q.world.parallel {
		panic(errParallel)
	}
	q.refresh()
	watched := q.world.rowWatch.active && q.world.loops == 0 && q.world.observing == 0
	q.world.loops++
	return Loop{query: q, staged: q.world.store.Staged(), whole: whole, watched: watched}
}

// Next moves on to the next run. When there is none, it ends the loop.
func (l *Loop) Next() bool {
	if l.To < l.singleRows {
		l.From, l.To = l.To, l.To+1
		l.Match.markChanged(l.From, l.To, l.query.world.progress.Tick)
		return true
	}
	if l.watched {
		return l.nextWatched()
	}
	if !l.advance() {
		return false
	}
	l.Match.markChanged(l.From, l.To, l.query.world.progress.Tick)
	return true
}

// advance finds the next run, in this table or a later one.
func (l *Loop) advance() bool {
	for l.Match == nil || !l.nextRun() {
		if l.next == len(l.query.matches) {
			l.End()
			return false
		}
		l.Run, l.singleRows = Run{Match: l.query.matches[l.next]}, 0
		l.next++
	}
	l.Match.updateAddresses()
	return true
}

// nextRun finds the next run within the same table.
func (l *Loop) nextRun() bool {
	q, table := l.query, l.Match.Table
	rows := table.Len()
	for table.IsStaging() && rows > 0 && table.Arrivals[rows-1] >= l.staged {
		rows--
	}
	l.From = l.To
	for l.From < rows && !q.passes(l.Match, l.From) {
		l.From++
	}
	l.To = l.From + 1
	switch {
	case len(l.Match.tracked) > 0 && !l.whole:
		// One row at a time, so that a loop left early marks only what it has visited.
		if len(l.Match.rowTerms) == 0 {
			l.singleRows = rows
		}
	case len(l.Match.rowTerms) == 0:
		l.To = rows
	default:
		for l.To < rows && q.passes(l.Match, l.To) {
			l.To++
		}
	}
	return l.From < rows
}

// End closes a loop that is left early. A loop that a panic leaves open is closed
// at the end of the system's turn.
func (l *Loop) End() {
	w := l.query.world
	if l.watched {
		w.rowWatch.end()
	}
	w.loops = max(0, w.loops-1)
}
