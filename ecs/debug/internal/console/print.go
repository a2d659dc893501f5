package console

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// Print puts an answer into words. A nil answer has none.
func Print(answer debugger.Answer) Reply {
	reply := wordsFor(answer)
	return Reply{english.SafeLines(reply.Answer), english.SafeLines(reply.News)}
}

func wordsFor(answer debugger.Answer) Reply {
	switch a := answer.(type) {
	case debugger.Moved:
		return Reply{News: lines(moveEnd(a), a.Where)}
	case debugger.Location:
		return Reply{Answer: lines(a.Where)}
	case debugger.WorldHash:
		return Reply{Answer: a.Hash}
	case debugger.Printed:
		text, _ := a.Value.MarshalJSON() // Every value has its JSON.
		return Reply{Answer: string(text)}
	case debugger.Assertion:
		return printAssertion(a)
	case debugger.Matches:
		return printMatches(a)
	case debugger.Explanation:
		return printExplanation(a)
	case debugger.TurnChanges:
		return printTurnChanges(a)
	case debugger.WriteList:
		return printWrites(a)
	case debugger.Life:
		return printStory(a.Story)
	case debugger.StopSet:
		return printStopSet(a)
	case debugger.StopList:
		return printStops(a)
	case debugger.StopsDeleted:
		return printDeleted(a)
	case debugger.Edited:
		return printEdited(a)
	case debugger.Compared:
		return printCompared(a)
	case debugger.Checked:
		return printChecked(a)
	case debugger.FindingShown:
		f := a.Finding
		return Reply{Answer: lines(slices.Concat([]string{f.Message}, f.Evidence, []string{f.Remedy})...), News: lines(a.Where)}
	case debugger.Saved:
		news := []string{fmt.Sprintf("saved %s to %s", english.Count(a.Entities, "entity"), a.File)}
		for _, loss := range a.Losses {
			news = append(news, "warning: "+loss)
		}
		return Reply{News: lines(news...)}
	case debugger.Recorded:
		return Reply{News: lines(fmt.Sprintf("recording to %s: %s so far", a.File, english.Count(a.Frames, "frame")))}
	case debugger.Shared:
		return Reply{News: lines(fmt.Sprintf("shared %s in %s, which opens at %s", english.Count(a.Frames, "frame"), a.File, a.Where))}
	case debugger.Manual:
		return Reply{Answer: help(a.Topic)}
	}
	return Reply{}
}

func moveEnd(moved debugger.Moved) string {
	switch moved.End {
	case debugger.AtStop, debugger.AtOverrun:
		return moved.Stop
	case debugger.AtStart:
		return "there is nothing further back"
	case debugger.NoStopAhead:
		return "no stop in " + english.Count(moved.Frames, "frame")
	case debugger.NoStopInLimit:
		return fmt.Sprintf("no stop in %d frames, which is the limit. `continue N` goes further", moved.Frames)
	case debugger.NoStopBehind:
		return fmt.Sprint("no stop back to frame ", moved.Frames)
	case debugger.BeforeLastEdit:
		return "undone"
	}
	return ""
}

func printStopSet(set debugger.StopSet) Reply {
	remark := ""
	switch {
	case set.HoldsAlready:
		remark = "it is true already, so this stops where it becomes true anew"
	case set.Absence != "":
		remark = "it has no value yet: " + set.Absence
	}
	return Reply{News: lines(fmt.Sprintf("stop %d: %s", set.Stop.ID, set.Stop.Text), remark)}
}

func printStops(list debugger.StopList) Reply {
	if len(list.Stops) == 0 {
		return Reply{News: "there are no stops. `break` and `watch` set them"}
	}
	var rows table
	for _, stop := range list.Stops {
		hits := ""
		if len(stop.Frames) > 0 {
			hits = "hit in " + english.Count(len(stop.Frames), "frame")
		}
		rows.add(strconv.Itoa(stop.ID), stop.Text, hits)
	}
	return Reply{Answer: rows.String()}
}

func printDeleted(deleted debugger.StopsDeleted) Reply {
	if deleted.All {
		return Reply{News: "deleted " + english.Count(len(deleted.Stops), "stop")}
	}
	return Reply{News: fmt.Sprintf("deleted stop %d: %s", deleted.Stops[0].ID, deleted.Stops[0].Text)}
}

func printEdited(edited debugger.Edited) Reply {
	remark := ""
	if edited.Forked {
		remark = "this starts a new future. `undo` brings the old one back, and `compare` sets the two side by side"
	}
	return Reply{News: lines(english.Shorten(edited.Description, maxCell), remark)}
}

func printCompared(c debugger.Compared) Reply {
	first := lines("first difference in " + c.First)
	switch {
	case c.Off:
		return Reply{News: "no longer comparing"}
	case c.Variant != "" && c.First == "":
		return Reply{Answer: lines("nothing differs up to here " + c.Variant)}
	case c.Variant != "":
		return Reply{Answer: first}
	case c.First == "":
		return Reply{Answer: fmt.Sprintf("nothing differs up to here; the futures part in frame %d", c.Parted.Frame)}
	case c.Changes.Total == 0:
		return Reply{Answer: first + "\nhere the two are the same again"}
	}
	return Reply{Answer: first + "\nhere, old → new:\n" + changeTable(c.Changes)}
}

func printChecked(checked debugger.Checked) Reply {
	report := checked.Report.Folded()
	var findings []string
	for i, f := range report.Findings {
		findings = append(findings, fmt.Sprintf("%d. %s[%s]: %s", i+1, f.Severity, f.Kind, f.Message))
	}
	summary := fmt.Sprintf("%s in %s", report.Summary(), english.Count(checked.Frames, "frame"))
	if len(findings) > 0 {
		summary += "; `check show 1` goes to the first"
	}
	return Reply{Answer: lines(slices.Concat(findings, report.Caveats, []string{summary})...)}
}
