package sandbox

import "testing"

func openRace(t *testing.T, width, height int) *user {
	return openScript(t, width, height, "main.ts", `import { Commands, addStartupSystem, addSystem, defineComponent, defineSystem } from 'esengine';
import { cheer } from './crowd';
enum Mood { Calm, Angry }
const Driver = defineComponent('Driver', { mood: Mood.Angry });
const SPEED = 2;
const times: number[] = [];
let laps = 0;
addStartupSystem(defineSystem([Commands()], (commands) => { commands.spawn('Ace').insert(Driver) }));
addSystem(defineSystem([], () => {
    laps += SPEED;
    times.push(laps);
    cheer();
}, { name: 'race' }));
`, "crowd.ts", `export let noise = 10;
export function cheer() { noise++ }
`)
}

func TestModuleVariablesAreListedByFile(t *testing.T) {
	u := openRace(t, 140, 40).press(". .").sees("Variables of crowd.ts", "noise 12", "Variables of main.ts", "laps 4", "times [2, 4]", "▸ 1 constant")
	u.misses("SPEED").clickOn("1 constant").press("right").sees("SPEED 2")
	u.press("down e").enter("5").press(">").sees("race changed", "4 → 9").misses("variable:")
	u.press("shift+tab").sees("uses")
}

func TestAVariableCanBePlottedAndAskedAbout(t *testing.T) {
	u := openRace(t, 140, 40).press(". . . tab tab /").enter("laps").press("home down").sees("g plot")
	u.press("g").sees("╭ Plots", `1 variable("laps")`, "0..6")
	u.press("enter").sees("Inspector: laps", "written by race, frame 3")
}

func TestAnEnumIsShownByName(t *testing.T) {
	openRace(t, 140, 40).press("tab tab Z").clickOn("Ace 1v1").press("enter").sees("mood Angry (1)")
}
