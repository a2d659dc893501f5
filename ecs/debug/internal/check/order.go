package check

import (
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/english"
)

// checkOrder swaps each pair that was seen to share data. Most swaps change
// nothing, so it makes many in one run, and takes a batch apart only if the world differs.
func (l *lab) checkOrder() error {
	systems := make([]inspect.System, len(l.survey.order))
	l.report.swapped = map[string]bool{}
	for i, label := range l.survey.order {
		systems[i], l.report.swapped[label] = l.system(label), l.survey.footprints[label].ran && !l.benched[label]
	}
	pairs := undeclared(systems, func(i, j int) []string {
		a, b := systems[i].Label, systems[j].Label
		if l.benched[a] || l.benched[b] {
			return nil
		}
		return shared(l.survey.footprints[a], l.survey.footprints[b])
	})
	o := &orderCheck{lab: l, sharing: sharingOf(pairs)}
	o.screen(pairs)
	return o.group.Wait()
}

type orderCheck struct {
	*lab
	sharing
	group errgroup.Group
}

func indifferent(_, _ string) bool { return false }

// takeBatch picks pairs that can all be swapped at once.
func (o *orderCheck) takeBatch(pairs []Pair) (batch, rest []Pair) {
	order, busy := o.survey.order, map[string]bool{}
	for _, pair := range pairs {
		if !busy[pair.First] && !busy[pair.Second] {
			next := o.survey.precedence.join(order, pair.First, pair.Second, true, o.share)
			unswapped := func(p Pair) bool { return slices.Index(next, p.First) < slices.Index(next, p.Second) }
			if !unswapped(pair) && !slices.ContainsFunc(batch, unswapped) {
				order, batch, busy[pair.First], busy[pair.Second] = next, append(batch, pair), true, true
				continue
			}
		}
		rest = append(rest, pair)
	}
	return batch, rest
}

// screen compares the sim as it is with the sim with some pairs swapped.
func (o *orderCheck) screen(pairs []Pair) {
	for len(pairs) > 0 {
		var batch []Pair
		batch, pairs = o.takeBatch(pairs)
		o.expect(swapWork * len(o.Journal.Frames))
		o.group.Go(func() error { return o.onCore(func() error { return o.screenBatch(batch) }) })
	}
}

func (o *orderCheck) screenBatch(batch []Pair) error {
	d, err := o.race(nil, o.swapping(batch), nil, len(o.Journal.Frames))
	if d == nil {
		o.pass(Harmless, batch...)
		return err
	}
	rest, err := o.sift(batch, d.at.frame)
	if len(rest) < len(batch) {
		o.screen(rest)
		return err
	}
	// Only together do they make a difference.
	o.screen(rest[:len(rest)/2])
	o.screen(rest[len(rest)/2:])
	return err
}

// sift takes a batch that made a difference by some frame, and sends the pairs that
// do so alone to be judged. It returns the rest, which have yet to run to the end.
func (o *orderCheck) sift(batch []Pair, frames int) (rest []Pair, err error) {
	if len(batch) == 1 {
		o.group.Go(func() error { return o.onCore(func() error { return o.isolate(batch[0]) }) })
		return nil, nil
	}
	for half := range slices.Chunk(batch, (len(batch)+1)/2) {
		o.expect(swapWork * frames)
		d, err := o.race(nil, o.swapping(half), nil, frames)
		if d != nil {
			half, err = o.sift(half, d.at.frame)
		}
		if err != nil {
			return nil, err
		}
		rest = append(rest, half...)
	}
	return rest, nil
}

func (o *orderCheck) swapping(batch []Pair) func(order []string) []string {
	return func(order []string) []string {
		for _, pair := range batch {
			order = o.survey.precedence.join(order, pair.First, pair.Second, true, o.share)
		}
		return order
	}
}

// isolate judges a pair whose swap made a difference, which may have come from the
// systems that it jumped over. It compares two runs that have the pair side by
// side, and differ in nothing but which of the two is first.
func (o *orderCheck) isolate(pair Pair) error {
	var tried []string
	for _, likes := range []func(a, b string) bool{o.share, indifferent} {
		joined := func(swapped bool) func([]string) []string {
			return func(order []string) []string {
				return o.survey.precedence.join(order, pair.First, pair.Second, swapped, likes)
			}
		}
		order := joined(false)(o.survey.order)
		if slices.Equal(order, tried) {
			break
		}
		tried = order
		o.expect(swapWork * len(o.Journal.Frames))
		d, err := o.race(joined(false), joined(true), &pair, len(o.Journal.Frames))
		if err != nil {
			return err
		}
		if d != nil {
			o.find(o.orderFinding(pair, d, order))
			o.pass(Matters, pair)
			return nil
		}
	}
	o.pass(Harmless, pair)
	return nil
}

func (o *orderCheck) pass(verdict Verdict, pairs ...Pair) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, pair := range pairs {
		pair.Verdict = verdict
		o.report.Pairs = append(o.report.Pairs, pair)
	}
}

// race runs the sim in two orders, up to the first frame that ends differently.
// If that difference is already there just after a pair, it returns the one there.
func (o *orderCheck) race(one, other func([]string) []string, pair *Pair, frames int) (*difference, error) {
	var runs [2]*run
	for i, rearrange := range []func([]string) []string{one, other} {
		r, err := o.experiment(atFrameEnds(o.Journal))
		if err != nil {
			return nil, err
		}
		r.rearrange, runs[i] = rearrange, r
		r.setOrder(r.order)
	}
	twins := newTwins(runs[0], runs[1])
	for frame := 0; frame <= frames; frame++ {
		d, err := twins.runFrame(frame, pair)
		if d != nil || err != nil {
			o.advance(swapWork * (frames - max(0, frame-1)))
			return d, err
		}
		o.advance(swapWork * min(frame, 1))
	}
	return nil, nil
}

func (o *orderCheck) orderFinding(pair Pair, d *difference, joined []string) Finding {
	first, second := o.system(pair.First), o.system(pair.Second)
	f := about(Order, Note, second, d.at)
	f.Systems, f.Sources = []string{first.Label, second.Label}, []inspect.Source{first.Source, second.Source}
	f.Message = fmt.Sprintf("the order of %s and %s matters, and nothing declares it: they share %s", first.Label, second.Label, english.List(pair.Data))
	f.Evidence = []string{
		fmt.Sprintf("in %s, %s", frameName(d.at.frame), d.subject),
		fmt.Sprintf("  %s with %s first, as now", d.one, first.Label),
		fmt.Sprintf("  %s with %s first", d.other, second.Label),
	}
	if crossed := o.crossed(pair, joined); len(crossed) > 0 {
		f.Evidence = append(f.Evidence, fmt.Sprintf("(both with %s moved out from between them)", english.List(crossed)))
	}
	f.Remedy = declaration(first, second)
	f.view.First, f.view.Second = first.Label, second.Label
	return f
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

// declaration says how to declare the order that two systems have now.
func declaration(first, second inspect.System) string {
	const format = "If the present order is right, declare it: add %s to %s."
	switch {
	case first.Name != "":
		return fmt.Sprintf(format, fmt.Sprintf(inLanguage(second, "ecs.RunAfter(%q)", "runAfter: [%q]"), first.Name), second.Label)
	case second.Name != "":
		return fmt.Sprintf(format, fmt.Sprintf(inLanguage(first, "ecs.RunBefore(%q)", "runBefore: [%q]"), second.Name), first.Label)
	}
	return fmt.Sprintf(format, inLanguage(first, `ecs.Named("first")`, `name: "first"`)+" to "+first.Label+", and "+
		inLanguage(second, `ecs.RunAfter("first")`, `runAfter: ["first"]`), second.Label)
}
