package console

import (
	"context"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/expression"
)

// commands is a function because help, which is in the table, reads the table.
func commands() []Command {
	units := words("frame", "fixed", "system")
	return []Command{
		{"step", []form{{"step [frame|fixed|system] [N]", "goes forwards, by one frame unless told otherwise"}}, (*Console).step, units},
		{"back", []form{{"back [frame|fixed|system] [N]", "goes backwards in the same way"}}, (*Console).back, units},
		{"goto", []form{
			{"goto N", "goes to the end of frame N, past or future"},
			{"goto N before|after SYSTEM [step K]", "goes to a system's turn in frame N, in fixed step K"},
		}, (*Console).goTo, offerGoto},
		{"continue", []form{{"continue [N]", fmt.Sprintf("runs to the next stop, for at most N frames (%d)", continueLimit)}}, (*Console).onwards, nil},
		{"reverse", []form{{"reverse [N]", "runs back to the last stop, for at most N frames"}}, (*Console).reverse, nil},
		{"break", []form{
			{"break SYSTEM", "stops before the system runs"},
			{"break event NAME", "stops after a system has sent the event"},
			{"break error", "stops after a system has failed"},
			{"break when EXPR", "stops after the system that makes the condition true"},
		}, (*Console).setBreak, offerBreak},
		{"watch", []form{{"watch PATH", "stops after the system that changes the value"}}, (*Console).watch, offerPath},
		{"breaks", []form{{"breaks", "lists the stops"}}, (*Console).breaks, nil},
		{"delete", []form{{"delete N|all", "removes stop N, or all of them"}}, (*Console).delete, words("all")},
		{"where", []form{{"where", "names the position"}}, (*Console).where, nil},
		{"print", []form{{"print EXPR", "gives the value, as JSON on one line"}}, (*Console).print, offerPath},
		{"hash", []form{{"hash", "gives the world's hash"}}, (*Console).hash, nil},
		{"query", []form{{"query A, !B [where EXPR]", "lists the entities that have component A and lack B"}}, (*Console).query, offerComponents},
		{"diff", []form{{"diff", "lists what the last system changed"}}, (*Console).diff, nil},
		{"why", []form{{"why PATH", "finds the last change to the value, and who made it"}}, (*Console).why, offerPath},
		{"story", []form{{"story ENTITY", "tells who spawned, changed and despawned the entity"}}, (*Console).story, offerPath},
		{"explain", []form{{"explain ENTITY SYSTEM", "says why the system sees the entity, or does not"}}, (*Console).explain, afterEntity(offerSystems)},
		{"compare", []form{
			{"compare [off]", "compares with the future before the last edit or reload"},
			{"compare swap SYSTEM OTHER", "compares with a run that has the two the other way round"},
			{"compare 30fps|60fps|120fps", "compares with a run at that frame rate"},
		}, (*Console).compare, offerCompare},
		{"check", []form{
			{"check [N]", "looks for hidden bugs in the first N frames"},
			{"check show K", "goes to the Kth finding, and gives its evidence"},
		}, (*Console).check, words("show")},
		{"set", []form{{"set PATH = EXPR", "changes a value"}}, (*Console).set, offerPath},
		{"spawn", []form{{`spawn ["NAME"] [COMPONENT [{…}], …]`, "creates an entity"}}, (*Console).spawn, offerComponents},
		{"insert", []form{{"insert ENTITY COMPONENT [{…}]", "gives the entity a component"}}, (*Console).insert, afterEntity(offerComponents)},
		{"remove", []form{{"remove ENTITY COMPONENT", "takes a component from the entity"}}, (*Console).remove, afterEntity(offerComponents)},
		{"despawn", []form{{"despawn ENTITY", "ends the entity and its descendants"}}, (*Console).despawn, offerPath},
		{"disable", []form{{"disable SYSTEM", "makes the system skip its turns"}}, (*Console).disable, offerSystems},
		{"enable", []form{{"enable SYSTEM", "lets it run again"}}, (*Console).enable, offerSystems},
		{"move", []form{{"move SYSTEM before|after OTHER", "changes the order, from the next frame on"}}, (*Console).move, offerMove},
		{"max-fixed-steps", []form{{"max-fixed-steps N", "changes the cap, from the next frame on"}}, (*Console).maxFixedSteps, nil},
		{"undo", []form{{"undo", "takes back the last edit, and brings back its future"}}, (*Console).undo, nil},
		{"save", []form{{"save FILE", "writes the entities as a scene"}}, (*Console).save, nil},
		{"record", []form{{"record FILE", "writes the run as a recording, and keeps it up to date"}}, (*Console).record, nil},
		{"help", []form{{"help [COMMAND]", "lists the lines, or explains one"}}, (*Console).help, nil},
	}
}

const aboutExpressions = `An entity is Player, entity("Health Bar") or 9v1. A value is
Player.Transform.position.x, and a resource Score.value. count("Enemy") counts
the entities that have a component.`

func (c *Console) help(_ context.Context, in *line) (Reply, error) {
	commands := commands()
	if !in.ended() {
		command, err := c.command(in.rest())
		if err != nil {
			return Reply{}, err
		}
		commands = []Command{command}
	}
	var rows table
	for _, command := range commands {
		for _, form := range command.forms {
			rows.add(form.usage, form.help)
		}
	}
	text := rows.String()
	if strings.Contains(text, "EXPR") || strings.Contains(text, "PATH") || strings.Contains(text, "ENTITY") {
		text += "\n\n" + aboutExpressions
	}
	if len(commands) == 1 && strings.Contains(text, "EXPR") {
		text += "\nFunctions: " + strings.Join(expression.Functions(), ", ") + "."
	}
	return Reply{Answer: text}, nil
}
