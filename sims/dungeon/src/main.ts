// A turn-based dungeon. Read components.ts first, then turns.ts and observers.ts.
// This file only says what runs when.
import {
    On, OnAdd, OnEnter, OnRemove, Res, Schedule,
    addObserver, addStartupSystem, addSystemSetToSchedule, addSystemToSchedule, defineCondition, defineSystemSet,
} from 'esengine';
import { Dead, Game, Hit, Tile, Turn, Use } from './components';
import { place, setUpScreen, showNews, showPack, showStatus } from './display';
import { absorb, drink, dropLoot, lose, wear, wield, win, wound } from './observers';
import { descend, heroUses, heroWalks, monstersAct, newGame, pickUp, restart } from './turns';

addStartupSystem(setUpScreen);
addSystemToSchedule(OnEnter(Game, 'playing'), newGame);
addSystemToSchedule(Schedule.PreUpdate, restart);

// The hero's turn waits for a key. The monsters take theirs as soon as it has come.
const heroMayAct = defineCondition([Res(Game), Res(Turn)], (game, turn) => game.current === 'playing' && turn.current === 'hero');
addSystemSetToSchedule(Schedule.Update, defineSystemSet('heroTurn', {
    systems: [heroWalks, heroUses, pickUp, descend], chain: true, runIf: heroMayAct,
}));
addSystemToSchedule(OnEnter(Turn, 'monsters'), monstersAct);

addObserver(On(Hit), absorb);
addObserver(On(Hit), wound);
addObserver(OnAdd(Dead), dropLoot);
addObserver(OnAdd(Dead), lose);
addObserver(OnRemove(Tile), win);
addObserver(On(Use), wield);
addObserver(On(Use), wear);
addObserver(On(Use), drink);

addSystemSetToSchedule(Schedule.PostUpdate, defineSystemSet('display', { systems: [place, showStatus, showPack, showNews], chain: true }));
