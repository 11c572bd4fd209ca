/** The key that marks a model's labels in formats that have no place for an annotation's kind. */
export const MODEL_MARK = "is_model_label";
