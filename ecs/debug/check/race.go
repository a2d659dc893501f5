package check

// An arrangement turns the running order that the sim has into another. Nil keeps it.
type arrangement func(order []string) []string

// A window is the frames in which a race has its other orders. Before them, both runs keep the sim's own order.
type window struct{ first, last int }

// A racetrack runs a sim in two orders side by side.
type racetrack [2]rewinder

func (c *checker) newRacetrack() *racetrack {
	start := func() (*run, error) { return c.experiment(atFrameEnds(c.Journal)) }
	return &racetrack{{start: start}, {start: start}}
}

// A race says what to compare on a racetrack.
type race struct {
	orders [2]arrangement
	window
	// pair, if set, is side by side in both orders. A difference that is there just after it is the one reported.
	pair *Pair
	// onFrame, if set, is told of each frame that has ended alike.
	onFrame func(frame int)
}

// run returns the first difference at the end of a frame, or nil.
func (track *racetrack) run(race race) (*difference, error) {
	var runs [2]*run
	for i, order := range race.orders {
		r, err := track[i].before(race.first)
		if err != nil {
			return nil, err
		}
		r.rearrange, runs[i] = order, r
		r.setOrder(r.order)
	}
	twins := newTwins(runs[0], runs[1])
	for frame := race.first; frame <= race.last; frame++ {
		if d, err := twins.runFrame(frame, race.pair); d != nil || err != nil {
			return d, err
		}
		if race.onFrame != nil {
			race.onFrame(frame)
		}
	}
	return nil, nil
}
