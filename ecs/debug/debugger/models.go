package debugger

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stages"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// This file holds the questions that a model answers. Their answers have no times, and are the same in every run.

func (t *Timeline) memory(c command.Memory) (Answer, error) {
	system, err := t.system(c.System)
	if err != nil {
		return nil, err
	}
	w := t.World()
	rows, loops := table{}, memory.LoopsOf(w, system)
	addRow := func(title string, figures memory.Figures) {
		rows.add(title, strconv.Itoa(figures[memory.Objects]), strconv.Itoa(figures[memory.Tables]), strconv.Itoa(figures[memory.Sparse]))
	}
	rows.add("a model, with cache lines of 64 bytes", memory.Objects.String(), memory.Tables.String(), memory.Sparse.String())
	var total memory.Figures
	for _, loop := range loops {
		lines := loop.Totals()
		for _, layout := range memory.Layouts {
			total[layout] += lines[layout]
		}
		addRow(fmt.Sprintf("lines for %s of Query(%s)", english.Count(loop.Rows, "row"), loop.Query), lines)
	}
	if len(loops) != 1 {
		addRow(fmt.Sprintf("lines for the %s of %s", english.Count(len(loops), "query"), system.Title()), total)
	}
	moves, bytes := memory.Moved(w)
	addRow(fmt.Sprintf("bytes moved by this frame's %d inserts and removes", moves), bytes)
	return Reply{Answer: rows.String()}, nil
}

// DescribeStages lists every stage, and why each system waits.
func DescribeStages(w *inspect.World) string {
	var text []string
	goesByRun := false
	for _, schedule := range stages.Of(w) {
		var rows table
		for stage := 1; stage <= schedule.Stages; stage++ {
			for i, system := range schedule.Stage(stage) {
				addWaits(&rows, choose(i == 0, fmt.Sprint("  stage ", stage), ""), system)
				goesByRun = goesByRun || system.GoesByRun
			}
		}
		heading := fmt.Sprintf("%s: %s in %s", schedule.Name, english.Count(len(schedule.Systems), "system"), english.Count(schedule.Stages, "stage"))
		text = append(text, lines(heading), rows.String())
	}
	if goesByRun {
		text = append(text, fmt.Sprintf("\nWhat commands and observers change goes by the run, up to frame %d.\nOther input or more frames can add stages.", w.Position().Frame))
	}
	return strings.Join(text, "\n")
}

func addWaits(rows *table, stage string, system *stages.System) {
	const maxWaits = 3
	waits, title := system.HeldBy(), system.Title
	if len(waits) == 0 {
		rows.add(stage, title)
	}
	for i, wait := range waits {
		if i == maxWaits && len(waits) > maxWaits+1 {
			rows.add("", "", fmt.Sprintf("waits for %d more", len(waits)-maxWaits))
			return
		}
		rows.add(stage, title, system.Explain(wait))
		stage, title = "", ""
	}
}
