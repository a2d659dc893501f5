package check

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

const maxDrifts = 200

// findDrift notes the systems whose results depend on the frame rate although they use delta.
// A system that reads a drifting value drifts too, so only the first in such a chain is reported.
// A system that draws random numbers in every frame always drifts, and is not reported.
func (c *rateCheck) findDrift() error {
	sources := slices.Collect(maps.Keys(c.culprits))
	for _, label := range c.survey.order {
		drawsByTheFrame := len(c.runs[fast].random.draws[label]) > len(c.runs[slow].random.draws[label])*3/2+1
		if c.findFlood(label) || drawsByTheFrame {
			sources = append(sources, label)
		}
	}
	drifts := sortedReadings(c.watch.drifts)
	drifts = drifts[:min(len(drifts), maxDrifts)]
	var shares [3][]map[string]float64
	for _, rate := range []int{slow, fast} {
		var err error
		if shares[rate], err = c.shares(rate, drifts); err != nil {
			return err
		}
	}
	c.progress.stage(driftShare).reach(1)
	excused := c.survey.downstream(sources...)
	for i, r := range drifts {
		writer, gap := "", r.noise()
		for _, label := range c.survey.order {
			if own := math.Abs(shares[fast][i][label] - shares[slow][i][label]); own > gap {
				writer, gap = label, own
			}
		}
		if writer != "" && !excused[writer] && !c.system(writer).Builtin {
			c.find(c.driftFinding(writer, r))
			maps.Copy(excused, c.survey.downstream(writer))
		}
	}
	return nil
}

// shares returns, for each reading, how much each system changed its number during its beat.
func (c *rateCheck) shares(rate int, readings []*reading) ([]map[string]float64, error) {
	if len(readings) == 0 {
		return nil, nil
	}
	r, err := c.start(rate)
	shares := make([]map[string]float64, len(readings))
	for from, to := 0, 0; from < len(readings) && err == nil; from = to {
		beat := readings[from].beat
		for ; to < len(readings) && readings[to].beat == beat; to++ {
			shares[to] = map[string]float64{}
		}
		if err = r.finish(framesIn(beat-1, rates[rate]), nil); err != nil {
			break
		}
		r.edit()
		values := make([]float64, to)
		read := func() {
			for i := from; i < to; i++ {
				path := inspect.Path{Entity: readings[i].entities[rate], Name: readings[i].path.Name, Fields: readings[i].path.Fields}
				value := numberAt(r.world, path)
				shares[i][lastTurnOf(r.world).System] += value - values[i]
				values[i] = value
			}
		}
		read()
		for _, share := range shares[from:to] {
			clear(share)
		}
		err = r.finish(framesIn(beat, rates[rate]), read)
	}
	return shares, err
}

func (c *rateCheck) driftFinding(writer string, r *reading) Finding {
	f := c.rateFinding(Note, writer, r)
	f.Message = fmt.Sprintf("%s, which %s writes, drifts with the frame rate", fieldOf(r.path), writer)
	f.Remedy = fmt.Sprintf("Longer or shorter frames give a different result. If it must be the same at every frame rate, move the system to %s.", ecs.FixedUpdate)
	if c.system(writer).Schedule.Fixed() {
		f.Remedy = "The system runs in fixed steps, but reads what other systems change once a frame. " +
			"If the result must be the same at every frame rate, move those to the fixed steps too."
	}
	return f
}

// findFlood notes a system that spawns by the frame, and reports whether this is one.
func (c *rateCheck) findFlood(label string) bool {
	var spawned, alive [3]float64
	for rate, r := range c.runs {
		for e, spawner := range r.births.All() {
			if spawner == label {
				spawned[rate]++
			}
			if spawner == label && r.world.Valid(e) {
				alive[rate]++
			}
		}
	}
	if spawned[slow] < 3 || spawned[usual] < 1.5*spawned[slow] || spawned[fast] < 1.5*spawned[usual] {
		return false
	}
	// If the system also despawns them in each frame, the same number are alive at every rate.
	if !c.culprits[label] && (alive[fast] != alive[slow] || alive[fast] == 0) && !c.survey.downstream(slices.Collect(maps.Keys(c.culprits))...)[label] {
		f := c.rateFinding(Note, label, &reading{beat: len(c.beats.input), to: spawned, subject: "the number of entities that it has spawned"})
		f.Message = label + " spawns by the frame: the higher the frame rate, the more entities"
		f.Remedy = fmt.Sprintf("Spawn when a timer that adds up delta runs out, or move the system to %s.", ecs.FixedUpdate)
		c.find(f)
	}
	return true
}
