/** What a launch would do about checkpoints. `miss`: it would save a checkpoint. `none`: it can neither use one nor save one. */
export type Forecast = ({
    outcome: "hit";
    skips: string[];
} | {
    outcome: "miss";
    reason: string;
} | {
    outcome: "none";
    reason: string;
}) & {
    notCovered: {
        service: string;
        reason: string;
    }[];
};
