import { fire, onShow, onSpace } from './typescript-sky';

const rockets: [string, number][] = [['red', 70], ['green', 0], ['blue', 50]];

onShow(() => {
    for (const [color, height] of rockets) {
        console.log(color, height);
        if (height > 0) { fire(color, height); }
    }
});

const big = { color: 'gold', height: 75 };
onSpace(() => { fire(big.color, big.height); });
