package bundle

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

func TestEnumFields(t *testing.T) {
	for call, want := range map[string]string{
		`define('Face', { mood: Mood.Calm, age: 0 })`:                                           `[{[mood] map[0:Calm 4:Angry 5:Sad]}]`,
		"define('F)', {\n  // size: Size.Big )\n  at: { size: Size.Big }, all: [] as Size[] })": `[{[at size] map[-1:Big]} {[all] map[-1:Big]}]`,
		`define('F', { age: 0, 'mood': Size.Big, next: 1 ? Size.Big : Size.Big })`:              `[{[mood] map[-1:Big]} {[next] map[-1:Big]}]`,
		`define({ when: Été.Août }); enum Été { Août /* {} */ } // enum Été { Old }`:            `[{[when] map[0:Août]}]`,
		`define(Size.Big)`:                `[{[] map[-1:Big]}]`,
		`define<{ size?: Size }>('Grew')`: `[{[size] map[-1:Big]}]`,
		`define('Cost', { gold: [1][Mood.Calm], n: String(Size.Big) })`: `[]`,
		`define('Plain', { n: 0 }); define(Size.Big)`:                   `[]`,
	} {
		program, err := Compile(folder.New(fstest.MapFS{
			"main.ts": {Data: []byte("import { Mood } from './mood'; const enum Size { Big = -1 }\n" + call)},
			"mood.ts": {Data: []byte("export enum Mood { Calm, Angry = 1 << 2, Sad, Cross = Angry }")},
		}), "main.ts", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(program.EnumFields(trace.Source{File: "main.ts", Line: 2, Column: 1})); got != want {
			t.Errorf("%s\n got %s\nwant %s", call, got, want)
		}
	}
}
