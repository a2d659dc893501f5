import { Commands, OnRemove, Query, Transform, Trigger, addObserver, defineSystem } from 'esengine';
import { Pinata, spill } from './world';
import './world';

addObserver(OnRemove(Pinata), defineSystem([Commands(), Query(Transform, Pinata), Trigger()], (commands, pinatas, { entity }) => {
    const [, { position }, { sweets }] = pinatas.get(entity)!;
    spill(commands, { x: position.x, y: position.y }, sweets);
}));
