package core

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
	// plainRows, where rows go out one at a time with no filter to pass, is how many there are.
	plainRows int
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
	if l.To < l.plainRows {
		l.From, l.To = l.To, l.To+1
		l.Match.visit(l.From, l.To, l.query.world.progress.Tick)
		return true
	}
	for l.Match == nil || !l.nextRun() {
		if l.next == len(l.query.matches) {
			l.End()
			return false
		}
		l.Run, l.plainRows = Run{Match: l.query.matches[l.next]}, 0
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
		if len(q.recent) == 0 {
			l.plainRows = rows
		}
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
