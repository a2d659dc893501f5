package syntax

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A grammar is a line's first word, and how to read the rest.
type grammar struct {
	name string
	// forms are the ways to write it.
	forms []form
	parse parser
	// offers is for completion, and may be nil.
	offers offer
}

type form struct{ usage, help string }

type parser = func(in *line) command.Command

// commands is a function because the parser of help, which is in the table, reads the table.
func commands() []grammar {
	units := once(oneOf(unitNames...))
	return []grammar{
		{"step", []form{
			{"step [frame|fixed|system|row] [N]", "goes forwards, by one frame unless told otherwise"},
			{"step line|over|out [N]", "goes to a script's next statement: into calls, over them, or out of this one"},
		}, parseStep, units},
		{"back", []form{{"back [frame|fixed|system|row|line|over|out] [N]", "goes backwards in the same way"}}, parseBack, units},
		{"goto", []form{
			{"goto N", "goes to the end of frame N, past or future"},
			{"goto N before|after SYSTEM [step K]", "goes to a system's turn in frame N, in fixed step K"},
		}, parseGoto, offerGoto},
		{"visit", []form{{"visit PATH", "goes to just before the statement, or the system, that last changed the value"}}, parseVisit, offerPath},
		{"continue", []form{{"continue [N]", fmt.Sprintf("runs to the next stop, for at most N frames (%d)", ContinueLimit)}}, parseContinue, nil},
		{"reverse", []form{{"reverse [N]", "runs back to the last stop, for at most N frames"}}, parseReverse, nil},
		{"break", []form{
			{"break SYSTEM [when EXPR]", "stops before the system or each one of a set runs, or after an observer has"},
			{"break line FILE:LINE [when EXPR]", "stops before that line of a script runs"},
			{"break event NAME [where EXPR]", "stops after a system has sent or triggered the event"},
			{"break error", "stops at the statement that throws, or after a Go system has failed"},
			{"break when EXPR", "stops after the system that makes the condition true"},
		}, parseBreak, offerBreak},
		{"watch", []form{{"watch PATH", "stops after the system that changes the value"}}, parseWatch, offerPath},
		{"breaks", []form{{"breaks", "lists the stops"}}, always(command.ListStops{}), nil},
		{"delete", []form{{"delete N|all", "removes stop N, or all of them"}}, parseDelete, once(oneOf("all"))},
		{"where", []form{{"where", "names the position"}}, always(command.Where{}), nil},
		{"locals", []form{{"locals", "lists the variables in scope at a line, innermost first"}}, always(command.Locals{}), nil},
		{"stack", []form{{"stack", "lists the calls that lead to a line, innermost first"}}, always(command.Stack{}), nil},
		{"print", []form{{"print EXPR", "gives the value, as JSON on one line"}}, parsePrint, offerLocalsAndPaths},
		{"assert", []form{{"assert EXPR", "fails unless the condition is true, and shows its values"}}, parseAssert, offerLocalsAndPaths},
		{"hash", []form{{"hash", "gives the world's hash"}}, always(command.Hash{}), nil},
		{"query", []form{{"query A, !B [where EXPR]", "lists the entities that have component A and lack B"}}, parseQuery, offerComponents},
		{"diff", []form{{"diff", "lists what the last system changed"}}, always(command.Diff{}), nil},
		{"why", []form{{"why PATH", "finds the last change to the value, and who made it"}}, parseWhy, offerPath},
		{"writes", []form{{"writes PATH [N]", fmt.Sprintf("lists the last N changes to the value (%d)", defaultWrites)}}, parseWrites, offerPath},
		{"story", []form{{"story ENTITY", "tells who spawned, changed and despawned the entity"}}, parseStory, offerPath},
		{"explain", []form{{"explain ENTITY SYSTEM", "says why the system sees the entity, or does not"}}, parseExplain, inTurn(offerPath, offerSystems)},
		{"plot", []form{
			{"plot EXPR, EXPR…", "plots the values over time, on one scale"},
			{"plot", "lists the plots"},
			{"plot off [EXPR, EXPR…]", "removes those lines, or all plots"},
		}, parsePlot, offerPlot},
		{"memory", []form{{"memory SYSTEM", "counts the cache lines that the system fetches, in three layouts"}}, parseMemory, once(offerSystems)},
		{"stages", []form{{"stages", "lists what could run at the same time, and why the rest waits"}}, always(command.Stages{}), nil},
		{"compare", []form{
			{"compare [off]", "compares with the future before the last edit or reload"},
			{"compare swap SYSTEM OTHER", "compares with a run that has the two the other way round"},
			{"compare 30fps|60fps|120fps", "compares with a run at that frame rate"},
		}, parseCompare, offerCompare},
		{"check", []form{
			{"check [N]", "looks for hidden bugs in the first N frames"},
			{"check show K", "goes to the Kth finding, and gives its evidence"},
		}, parseCheck, once(oneOf("show"))},
		{"set", []form{{"set PATH = EXPR", "changes a value"}}, parseSet, offerPath},
		{"spawn", []form{{`spawn ["NAME"] [COMPONENT [{…}], …]`, "creates an entity"}}, parseSpawn, offerComponents},
		{"insert", []form{{"insert ENTITY COMPONENT [{…}]", "gives the entity a component"}}, parseInsert, inTurn(offerPath, offerComponents)},
		{"remove", []form{{"remove ENTITY COMPONENT", "takes a component from the entity"}}, parseRemove, inTurn(offerPath, offerComponents)},
		{"despawn", []form{{"despawn ENTITY", "ends the entity and its descendants"}}, parseDespawn, offerPath},
		{"relate", []form{{"relate ENTITY RELATION TARGET", "links the entity to the target"}}, parseRelate, offerLink},
		{"unrelate", []form{{"unrelate ENTITY RELATION [TARGET]", "takes that link away, or those to all targets"}}, parseUnrelate, offerLink},
		{"state", []form{{"state STATE VALUE", "asks for a state to change in the next frame"}}, parseState, offerState},
		{"trigger", []form{{"trigger EVENT [{…}] [ENTITY]", "runs the event's observers at once"}}, parseTrigger, inTurn(offerEvents, offerPath)},
		{"bubble", []form{{"bubble EVENT [{…}] ENTITY", "does so for the entity, and on up its parents"}}, parseBubble, inTurn(offerEvents, offerPath)},
		{"send", []form{{"send EVENT [{…}]", "sends an event, which is read in the next frame"}}, parseSend, once(offerEvents)},
		{"press", []form{{"press KEY", "holds a key or a mouse button down, from the next frame on"}}, parsePress, once(offerKeys)},
		{"release", []form{{"release KEY", "lets it go"}}, parseRelease, once(offerKeys)},
		{"point", []form{{"point X Y", "moves the pointer there, in world units"}}, parsePoint, offerPath},
		{"disable", []form{{"disable SYSTEM", "makes the system, or each one of a set, skip its turns"}}, parseDisable, once(offerSystemsAndSets)},
		{"enable", []form{{"enable SYSTEM", "lets it run again"}}, parseEnable, once(offerSystemsAndSets)},
		{"move", []form{{"move SYSTEM before|after OTHER", "changes the order, from the next frame on"}}, parseMove, offerMove},
		{"max-fixed-steps", []form{{"max-fixed-steps N", "changes the cap, from the next frame on"}}, parseMaxFixedSteps, nil},
		{"undo", []form{{"undo", "takes back the last edit, and brings back its future"}}, always(command.Undo{}), nil},
		{"save", []form{{"save FILE", "writes the entities as a scene"}}, parseSave, nil},
		{"record", []form{{"record FILE", "writes the run as a recording, and keeps it up to date"}}, parseRecord, nil},
		{"share", []form{{`share FILE ["note"]`, "writes one file with the run, its script, this position and the stops"}}, parseShare, nil},
		{"help", []form{{"help [COMMAND]", "lists the lines, or explains one"}}, parseHelp, nil},
	}
}

func commandNames() []string {
	return english.Words(commands(), func(g grammar) string { return g.name })
}

// commandName returns the grammar of the command that a word names.
func (l *line) commandName(word span) grammar {
	name, known := expression.Match(word.text, commandNames())
	if !known {
		l.fail(word, "there is no command %q.%s `help` lists them all", name, english.Suggest(name, commandNames()))
		return grammar{}
	}
	return commands()[slices.Index(commandNames(), name)]
}

// Forms yields the ways to write one command, or all if the name is empty, each with what it does.
func Forms(name string) iter.Seq2[string, string] {
	return func(yield func(usage, help string) bool) {
		for _, each := range commands() {
			for _, form := range each.forms {
				if (name == "" || name == each.name) && !yield(form.usage, form.help) {
					return
				}
			}
		}
	}
}
