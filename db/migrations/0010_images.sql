CREATE TABLE `image_uses` (
	`id` integer PRIMARY KEY NOT NULL,
	`project_id` integer NOT NULL,
	`import_id` integer,
	`image_id` integer NOT NULL,
	`problem_id` integer,
	`solution_id` integer,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`import_id`) REFERENCES `imports`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`image_id`) REFERENCES `images`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`problem_id`) REFERENCES `problems`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `image_uses_image` ON `image_uses` (`image_id`);--> statement-breakpoint
CREATE INDEX `image_uses_problem` ON `image_uses` (`problem_id`,`image_id`);--> statement-breakpoint
CREATE INDEX `image_uses_solution` ON `image_uses` (`solution_id`,`image_id`);--> statement-breakpoint
CREATE INDEX `image_uses_import` ON `image_uses` (`import_id`);--> statement-breakpoint
CREATE TABLE `images` (
	`id` integer PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`media_type` text NOT NULL,
	`bytes` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `images_hash_unique` ON `images` (`hash`);--> statement-breakpoint
CREATE TABLE `unlifted_images` (
	`solution_id` integer PRIMARY KEY NOT NULL,
	FOREIGN KEY (`solution_id`) REFERENCES `solutions`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `problems` ADD `images` text;--> statement-breakpoint
ALTER TABLE `solution_steps` ADD `tools` text;--> statement-breakpoint
ALTER TABLE `solution_steps` ADD `patch` text;--> statement-breakpoint
CREATE TRIGGER `images_last_use` AFTER DELETE ON `image_uses`
WHEN NOT EXISTS (SELECT 1 FROM `image_uses` WHERE `image_id` = old.`image_id`)
BEGIN DELETE FROM `images` WHERE `id` = old.`image_id`; END;
--> statement-breakpoint
INSERT INTO `unlifted_images` SELECT `solution_id` FROM `solution_steps` WHERE instr(`steps`, ', not shown]');
