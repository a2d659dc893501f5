package check

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// An orderCheck finds the pairs of systems whose order matters.
//
// Most swaps change nothing, so it races the sim against a shuffle that inverts many pairs
// at once. Where a frame ends differently, it bisects the shuffle's swaps in that frame,
// down to the one that makes the difference. That pair then keeps its order, and the race
// goes on from there. Further passes take the pairs that did not fit into the shuffle.
type orderCheck struct {
	*checker
	pairSet
	track    *racetrack
	progress *stage
	// kept is the declared order, with that of the pairs that have been seen to matter.
	kept precedence
	// pairs holds those that share data, and places their indexes.
	pairs  []Pair
	places map[swap]int
	// windows holds, by system, the frames in which its place was seen to matter.
	windows map[string][]window
}

func (c *checker) checkOrder() error {
	systems := make([]inspect.System, len(c.survey.order))
	c.report.swapped = map[string]bool{}
	for i, label := range c.survey.order {
		systems[i], c.report.swapped[label] = c.system(label), c.survey.footprints[label].ran && !c.excluded[label]
	}
	pairs := undeclared(systems, func(i, j int) []string {
		a, b := systems[i].Label, systems[j].Label
		if c.excluded[a] || c.excluded[b] {
			return nil
		}
		return shared(c.survey.footprints[a], c.survey.footprints[b])
	})
	o := &orderCheck{
		checker: c, pairSet: setOf(pairs), track: c.newRacetrack(), progress: c.progress.stage(orderShare),
		kept: c.survey.precedence.clone(), pairs: pairs, places: map[swap]int{}, windows: map[string][]window{},
	}
	for i, pair := range pairs {
		o.places[pair.swap()] = i
	}
	for len(o.open()) > 0 {
		if err := o.pass(); err != nil {
			return err
		}
	}
	err := o.tryImplied()
	c.report.Pairs = o.pairs
	o.progress.reach(1)
	return err
}

// open returns the pairs that have no verdict, and can be inverted without one that matters.
func (o *orderCheck) open() []Pair {
	return slices.DeleteFunc(slices.Clone(o.pairs), func(p Pair) bool { return p.Verdict != Untested || o.kept.requires(p.First, p.Second) })
}

// pass runs all frames with a batch of open pairs inverted. Those that stay so to the end are harmless.
func (o *orderCheck) pass() error {
	frames := len(o.Journal.Frames)
	swaps := o.kept.shuffleFor(o.survey.order, o.open(), true)
	batch := swaps.inverts(o.open())
	for first := 0; len(batch) > 0; {
		decided := len(o.pairs) - len(o.open())
		d, err := o.track.run(race{orders: [2]arrangement{nil, swaps.apply}, window: window{first, frames}, onFrame: func(frame int) {
			// The last passes have few pairs, but take as long as the first. The square root makes up for that in the bar.
			left := 1 - (float64(decided)+float64(len(batch)*frame)/float64(frames+1))/float64(len(o.pairs))
			o.progress.reach(0.9 * (1 - math.Sqrt(left)))
		}})
		if err != nil {
			return err
		}
		if d == nil {
			break
		}
		if first, err = o.bisect(swaps, window{first, d.at.frame}); err != nil {
			return err
		}
		swaps = o.kept.shuffleFor(o.survey.order, batch, false)
		batch = swaps.inverts(batch)
	}
	for _, pair := range batch {
		o.pairs[o.places[pair.swap()]].Verdict = Harmless
	}
	return nil
}

// bisect finds the swap that makes a shuffle end a window differently, and keeps that pair
// in order from now on. It returns the frame from which the race has to go on.
func (o *orderCheck) bisect(swaps shuffle, whole window) (resume int, err error) {
	frames, err := o.narrow(swaps, whole)
	// The first harmless swaps make no difference, and the first harmful ones do.
	harmless, harmful := 0, len(swaps)
	for err == nil && harmful-harmless > 1 {
		middle := (harmless + harmful) / 2
		var d *difference
		d, err = o.track.run(race{orders: [2]arrangement{nil, swaps[:middle].apply}, window: frames})
		if d == nil {
			harmless = middle
		} else {
			harmful = middle
		}
	}
	if err != nil {
		return 0, err
	}
	culprit := swaps[harmless]
	o.kept.add(culprit[0], culprit[1])
	if place, sharesData := o.places[culprit]; sharesData {
		err = o.try(&o.pairs[place], swaps[:harmless].apply, swaps[:harmful].apply, frames, nil)
	}
	return frames.first, err
}

// narrow returns a short window in which a shuffle still makes its difference. Mostly that is the
// last frame alone, but events and change detection carry a swap's effect into the next.
func (o *orderCheck) narrow(swaps shuffle, whole window) (window, error) {
	for length := 1; whole.last-length >= whole.first; length *= 4 {
		frames := window{whole.last - length + 1, whole.last}
		if d, err := o.track.run(race{orders: [2]arrangement{nil, swaps.apply}, window: frames}); d != nil || err != nil {
			return frames, err
		}
	}
	return whole, nil
}

// try races two orders that differ only in which of a pair comes first, and reports the pair if that matters.
// crossed names the systems that had to make way for it.
func (o *orderCheck) try(pair *Pair, asNow, swapped arrangement, frames window, crossed []string) error {
	d, err := o.track.run(race{orders: [2]arrangement{asNow, swapped}, window: frames, pair: pair})
	if d == nil {
		return err
	}
	pair.Verdict = Matters
	o.windows[pair.First] = append(o.windows[pair.First], frames)
	o.windows[pair.Second] = append(o.windows[pair.Second], frames)
	o.find(o.orderFinding(*pair, d, crossed))
	return nil
}

// Up to fewImplied implied pairs are tried in all frames. Of more, each is tried in maxWindows windows.
const (
	fewImplied = 4
	maxWindows = 3
)

// tryImplied takes the pairs whose order follows from that of others that matter. They add nothing to
// the order to declare. So if there are many, each gets only a short trial, and may stay untested.
func (o *orderCheck) tryImplied() error {
	whole := window{0, len(o.Journal.Frames)}
	trials := o.impliedTrials(whole)
	for i, frames := range slices.SortedFunc(maps.Keys(trials), compareWindows) {
		o.progress.reach(0.9 + 0.1*float64(i)/float64(len(trials)))
		for _, pair := range trials[frames] {
			if pair.Verdict != Untested {
				continue
			}
			if frames == whole {
				pair.Verdict = Harmless
			}
			asNow, swapped := o.joining(*pair, false), o.joining(*pair, true)
			if err := o.try(pair, asNow, swapped, frames, o.crossed(*pair, asNow(o.survey.order))); err != nil {
				return err
			}
		}
	}
	return nil
}

// impliedTrials picks, for each implied pair, the first windows in which one of its systems has mattered.
func (o *orderCheck) impliedTrials(whole window) map[window][]*Pair {
	var implied []*Pair
	for i := range o.pairs {
		if o.pairs[i].Verdict == Untested {
			implied = append(implied, &o.pairs[i])
		}
	}
	if len(implied) <= fewImplied {
		return map[window][]*Pair{whole: implied}
	}
	trials := map[window][]*Pair{}
	for _, pair := range implied {
		windows := slices.Concat(o.windows[pair.First], o.windows[pair.Second])
		slices.SortFunc(windows, compareWindows)
		windows = slices.Compact(windows)
		for _, frames := range windows[:min(len(windows), maxWindows)] {
			trials[frames] = append(trials[frames], pair)
		}
	}
	return trials
}

func compareWindows(a, b window) int {
	return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last))
}

// joining puts a pair side by side.
func (o *orderCheck) joining(pair Pair, swapped bool) arrangement {
	return func(order []string) []string {
		return o.survey.precedence.join(order, pair.First, pair.Second, swapped, o.share)
	}
}

// crossed names the systems that share data with one of a pair, and changed sides with it when the pair was joined.
func (o *orderCheck) crossed(pair Pair, joined []string) (labels []string) {
	precedes := func(order []string, a, b string) bool { return slices.Index(order, a) < slices.Index(order, b) }
	for _, label := range joined {
		if slices.ContainsFunc([]string{pair.First, pair.Second}, func(own string) bool {
			return o.share(label, own) && precedes(joined, label, own) != precedes(o.survey.order, label, own)
		}) {
			labels = append(labels, label)
		}
	}
	return labels
}
