package script_test

import (
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const aliasConfig = `{
	// Comments and trailing commas are allowed here.
	"compilerOptions": {"paths": {
		"@/*": ["./missing/*", "./lib/*"], "@/deep/*": ["./other/*"], "ship": ["lib/ship.ts"],
		"out/*": ["../*"], "esengine": ["./sdk/index.d.ts"], /* "a//b" */
	}},
}`

func TestThePathsOfTSConfigApply(t *testing.T) {
	run(t, `import { a } from '@/ship'; import { a as same } from 'ship'; import { b } from '@/deep/sea'; console.log(a, same, b);`,
		"tsconfig.json", aliasConfig, "lib/ship.ts", "export const a = 1", "other/sea.ts", "export const b = 2").wantLog("1 1 2")
	run(t, `import { a } from 'ship'; console.log(a);`,
		"tsconfig.json", `{"compilerOptions": {"baseUrl": "lib"}}`, "lib/ship.ts", "export const a = 1").wantLog("1")

	for config, want := range map[string]string{aliasConfig: "tsconfig.json leads to ../ship", "{}": "no such package"} {
		_, err := script.OpenFS(files("main.ts", "import 'out/ship'", "tsconfig.json", config), "main.ts", patient)
		wantError(t, err, "main.ts:1:8", want)
	}
}

func TestExperimentalDecorators(t *testing.T) {
	const source = `const note = (_: unknown, second: unknown) => console.log(typeof second);
		class Ship { @note sail() {} }`
	run(t, source, "tsconfig.json", `{"compilerOptions": {"experimentalDecorators": true}}`).wantLog("string")
	run(t, source).wantLog("object")
}

func TestTSConfigIsInTheDigestOnlyWhereItHasAnEffect(t *testing.T) {
	const config = `{"compilerOptions": {"experimentalDecorators": true, "paths": {"ship": ["ship.ts"]}}}`
	for source, matters := range map[string]bool{"/** @param a */ let a": false, "import 'ship'": true, "let d: any\n@d class A {}": true} {
		digest := func(config string) string {
			return compile(t, patient, source, "tsconfig.json", config, "ship.ts", "").Digest
		}
		if differs := digest(config) != digest(config+" "); differs != matters {
			t.Errorf("%q: the digest follows tsconfig.json: %v", source, differs)
		}
	}
}

func TestABrokenTSConfigIsAnError(t *testing.T) {
	_, err := script.OpenFS(files("main.ts", "", "tsconfig.json", "{"), "main.ts", patient)
	wantError(t, err, "tsconfig.json cannot be read")
	run(t, "console.log(1)", "tsconfig.json", "// Nothing yet.\n").wantLog("1")
}

func TestTheTargetDecidesHowClassFieldsStart(t *testing.T) {
	const source = `class Base { hp = 5 } class Boss extends Base { hp!: number }
		class Grid { cells = this.width * 2; constructor(public width: number) {} }
		console.log(new Boss().hp, new Grid(2).cells);`
	const assigned, defined = "5 4", "undefined NaN"
	for config, want := range map[string]string{
		`{}`: defined,
		`{"compilerOptions": {"target": "ES2020"}}`:                                   assigned,
		`{"compilerOptions": {"target": "ES2020", "useDefineForClassFields": true}}`:  defined,
		`{"compilerOptions": {"target": "ESNext", "useDefineForClassFields": false}}`: assigned,
		`{"extends": "./configs/old"}`:                                                assigned,
		`{"extends": ["./tsconfig.json", "@old/config"]}`:                             assigned,
		`{"extends": "./configs/old.json", "compilerOptions": {"target": "ES2022"}}`:  defined,
	} {
		const old = `{"compilerOptions": {"target": "es6"}}`
		project := compile(t, patient, source, "tsconfig.json", config, "configs/old.json", old, "node_modules/@old/config/tsconfig.json", old)
		start(t, project).wantLog(want)
		start(t, shared(t, project)).wantLog(want)
	}
}

func TestVerbatimModuleSyntaxKeepsAnUnusedImport(t *testing.T) {
	const source, other = "import { unused } from './other';", "export const unused = 1; console.log('ran');"
	start(t, compile(t, patient, source, "other.ts", other)).wantLog()
	project, err := script.OpenFS(files("main.ts", source, "other.ts", other, "tsconfig.json", `{"compilerOptions": {"verbatimModuleSyntax": true}}`), "main.ts", patient)
	if err != nil {
		t.Fatal(err)
	}
	start(t, project).wantLog("ran")
}
