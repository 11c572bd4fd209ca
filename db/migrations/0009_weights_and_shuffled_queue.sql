CREATE TABLE `finishes` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `labeler_weights` (
	`project_id` integer NOT NULL,
	`labeler` text NOT NULL,
	`weight` text NOT NULL,
	PRIMARY KEY(`project_id`, `labeler`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `review_requests` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	`round` integer NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `weight_fits` (
	`project_id` integer PRIMARY KEY NOT NULL,
	`crowd` text NOT NULL,
	`stamp` text,
	`least_sure` text NOT NULL,
	`fitted_at` integer NOT NULL,
	`took_ms` integer NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `solutions_shuffled` ON `solutions` (`project_id`,`lane`,`draw`) WHERE lane is not null;--> statement-breakpoint
CREATE INDEX `solutions_pilot` ON `solutions` (`project_id`,`state`) WHERE placement = 'pilot';--> statement-breakpoint
-- These two reports have gained fields, and are worked out again when they are next asked for.
DELETE FROM `reports` WHERE `name` IN ('quality', 'gold');
